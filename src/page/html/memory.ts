// The memory that JavaScript shares with the WebAssembly module. It holds one page at a time.
import { decodeHTMLAttribute } from 'entities/decode';

/** In units of 64 KiB. The module adds more as it needs it. */
const INITIAL_SIZE = 32;

export const memory: WebAssembly.Memory = new WebAssembly.Memory({ initial: INITIAL_SIZE });

let bytes = Buffer.from(memory.buffer);
let numbers = new Int32Array(memory.buffer);

/** Growing the memory empties every view of it, so do not keep the result across a call to the module. */
export function memoryBytes(): Buffer {
  if (bytes.length === 0) bytes = Buffer.from(memory.buffer);
  return bytes;
}

/** The number at `index` in the list of 32-bit numbers at `address`. */
export function numberAt(address: number, index: number): number {
  if (numbers.length === 0) numbers = new Int32Array(memory.buffer);
  return numbers[(address >> 2) + index] as number;
}

/** Without the name of an encoding, `toString` goes straight to UTF-8. */
export const textAt = (start: number, end: number): string => memoryBytes().toString(undefined, start, end);

/** An attribute's value, with its entities decoded. */
export function valueAt(start: number, end: number): string {
  const value = textAt(start, end);
  return value.includes('&') ? decodeHTMLAttribute(value) : value;
}

const names = new Map<number, string>();

/** A tag's name, which is one of the module's constant strings: UTF-16, after its size in bytes. */
export function nameAt(address: number): string {
  let name = names.get(address);
  if (name === undefined) {
    name = memoryBytes().toString('utf16le', address, address + numberAt(address, -1));
    names.set(address, name);
  }
  return name;
}
