import { decodeHTML } from 'entities/decode';
import { AMPERSAND, LESS_THAN } from './syntax.ts';

const SEMICOLON = 0x3b;
const MAX_ENTITY_LENGTH = 33;
const MAX_CACHED_ENTITIES = 2000;

const decodedEntities = new Map<string, Buffer>();
/** Shared by all scans, which never overlap. */
let scratch = Buffer.allocUnsafeSlow(256 * 1024);

function decodeEntity(entity: string): Buffer {
  let decoded = decodedEntities.get(entity);
  if (decoded === undefined) {
    if (decodedEntities.size === MAX_CACHED_ENTITIES) decodedEntities.clear();
    decoded = Buffer.from(decodeHTML(entity).replace(/[^!-\uffff]/g, ''));
    decodedEntities.set(entity, decoded);
  }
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
    while (end < limit && isEntityByte(source[end] as number)) end++;
    if (end < limit && source[end] === SEMICOLON) end++;
    const decoded = decodeEntity(source.toString('latin1', start, end));
    for (let i = 0; i < decoded.length; i++) scratch[this.length++] = decoded[i] as number;
    return end;
  }
}
