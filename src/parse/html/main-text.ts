import { decodeHTML } from 'entities/decode';
import { AMPERSAND, LESS_THAN } from './syntax.ts';

const SEMICOLON = 0x3b;
const MAX_ENTITY_LENGTH = 33;
const ENTITY_SLOTS = 1024;

const recentEntities = new Array<{ written: string; decoded: Buffer } | undefined>(ENTITY_SLOTS).fill(undefined);
/** Shared by all scans, which never overlap. */
let scratch = Buffer.allocUnsafeSlow(256 * 1024);

/** Decodes the entity between `start` and `end`. The same few come again and again, and those cost no string. */
function decodeEntity(source: Buffer, start: number, end: number, hash: number): Buffer {
  const recent = recentEntities[hash & (ENTITY_SLOTS - 1)];
  let isSame = recent?.written.length === end - start;
  for (let i = 0; recent && isSame && i < end - start; i++) isSame = recent.written.charCodeAt(i) === source[start + i];
  if (recent && isSame) return recent.decoded;
  const written = source.toString('latin1', start, end);
  const decoded = Buffer.from(decodeHTML(written).replace(/[^!-\uffff]/g, ''));
  recentEntities[hash & (ENTITY_SLOTS - 1)] = { written, decoded };
  return decoded;
}

const isEntityByte = (byte: number): boolean =>
  byte === 0x23 || (byte >= 0x30 && byte <= 0x39) || ((byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a);

/** Gathers a page's text with entities decoded and white space dropped, so that reformatting changes nothing. */
export class MainText {
  length = 0;
  readonly #source: Buffer;

  constructor(source: Buffer) {
    this.#source = source;
    // A few entities are longer decoded than written.
    if (scratch.length < source.length * 1.25) scratch = Buffer.allocUnsafeSlow(Math.ceil(source.length * 1.25));
  }

  /** Takes the byte at `from` and what follows up to the next `<`. Gives the position where it stopped. */
  take(from: number): number {
    const source = this.#source;
    const target = scratch;
    const end = source.length;
    let length = this.length;
    let at = from;
    do {
      const byte = source[at++] as number;
      if (byte === AMPERSAND) {
        this.length = length;
        at = this.#takeEntity(at - 1);
        length = this.length;
      } else if (byte > 0x20) {
        target[length++] = byte;
      }
    } while (at < end && source[at] !== LESS_THAN);
    this.length = length;
    return at;
  }

  /** The text so far. Valid until the next scan. */
  bytes(): Buffer {
    return scratch.subarray(0, this.length);
  }

  #takeEntity(start: number): number {
    const source = this.#source;
    const limit = Math.min(source.length, start + MAX_ENTITY_LENGTH);
    let end = start + 1;
    let hash = 0;
    while (end < limit && isEntityByte(source[end] as number))
      hash = (Math.imul(hash, 31) + (source[end++] as number)) | 0;
    if (end < limit && source[end] === SEMICOLON) end++;
    const decoded = decodeEntity(source, start, end, hash);
    for (let i = 0; i < decoded.length; i++) scratch[this.length++] = decoded[i] as number;
    return end;
  }
}
