import { memoryBytes } from '../html/memory.ts';
import { wasm } from '../html/wasm.ts';

const MAX_BYTES_PER_CHARACTER = 3;

/** The hash that a block with this text has. */
export function hashOfText(text: string): number {
  const start = wasm.reserveText(text.length * MAX_BYTES_PER_CHARACTER);
  return wasm.hashText(start, memoryBytes().write(text.replace(/\s+/g, ''), start));
}
