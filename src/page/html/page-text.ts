import { decodeHTML } from 'entities/decode';
import { MAX_PAGE_BYTES, PAGE } from './page-bytes.ts';
import { AMPERSAND, LESS_THAN } from './syntax.ts';

const SEMICOLON = 0x3b;
const MAX_ENTITY_LENGTH = 33;
const ENTITY_SLOTS = 1024;

const recentEntities = new Array<{ written: string; decoded: Buffer } | undefined>(ENTITY_SLOTS).fill(undefined);
/** A few entities are longer decoded than written. */
export const TEXT: Buffer = Buffer.allocUnsafeSlow(MAX_PAGE_BYTES * 1.25);
const MAIN_TEXT = Buffer.allocUnsafeSlow(TEXT.length);

/** Decodes the entity between `start` and `end`. Recent results are cached, since pages repeat a few entities. */
function decodeEntity(start: number, end: number, hash: number): Buffer {
  const recent = recentEntities[hash & (ENTITY_SLOTS - 1)];
  let isSame = recent?.written.length === end - start;
  for (let i = 0; recent && isSame && i < end - start; i++) isSame = recent.written.charCodeAt(i) === PAGE[start + i];
  if (recent && isSame) return recent.decoded;
  const written = PAGE.toString('latin1', start, end);
  const decoded = Buffer.from(decodeHTML(written).replace(/[^!-\uffff]/g, ''));
  recentEntities[hash & (ENTITY_SLOTS - 1)] = { written, decoded };
  return decoded;
}

const isEntityByte = (byte: number): boolean =>
  byte === 0x23 || (byte >= 0x30 && byte <= 0x39) || ((byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a);

/**
 * Gathers a page's text in `TEXT`, with entities decoded and white space dropped, so that reformatting changes
 * nothing. The stretches that are main text are also copied aside, for the fingerprint.
 */
export class PageText {
  length = 0;
  #isMain = true;
  /** The text before this position has been copied aside, if it was main text. */
  #copiedTo = 0;
  #copiedBytes = 0;

  get mainLength(): number {
    return this.#copiedBytes + (this.#isMain ? this.length - this.#copiedTo : 0);
  }

  /** Says whether the text from here on is main text. */
  setMain(isMain: boolean): void {
    if (isMain === this.#isMain) return;
    this.#copyMain();
    this.#isMain = isMain;
  }

  forgetMain(): void {
    this.#copiedTo = this.length;
    this.#copiedBytes = 0;
  }

  /** Puts `text` in the place of everything from `start`. The main text keeps what stood there. */
  replaceFrom(start: number, text: string): void {
    this.#copyMain();
    this.length = start + TEXT.write(text, start);
    this.#copiedTo = this.length;
  }

  /** Takes the byte at `from` and what follows up to the next `<`. Gives the position where it stopped. */
  take(from: number): number {
    let length = this.length;
    let at = from;
    let byte = PAGE[at] as number;
    do {
      if (byte === AMPERSAND) {
        this.length = length;
        at = this.#takeEntity(at);
        length = this.length;
      } else {
        // The next byte overwrites white space. A branch here would be mispredicted at every word.
        TEXT[length] = byte;
        length += (0x20 - byte) >>> 31;
        at++;
      }
      byte = PAGE[at] as number;
    } while (byte !== LESS_THAN);
    this.length = length;
    return at;
  }

  /** The main text so far. Valid until the next scan. */
  mainBytes(): Buffer {
    this.#copyMain();
    return MAIN_TEXT.subarray(0, this.#copiedBytes);
  }

  #copyMain(): void {
    if (this.#isMain) this.#copiedBytes += TEXT.copy(MAIN_TEXT, this.#copiedBytes, this.#copiedTo, this.length);
    this.#copiedTo = this.length;
  }

  #takeEntity(start: number): number {
    const limit = start + MAX_ENTITY_LENGTH;
    let end = start + 1;
    let hash = 0;
    while (end < limit && isEntityByte(PAGE[end] as number)) hash = (Math.imul(hash, 31) + (PAGE[end++] as number)) | 0;
    if (end < limit && PAGE[end] === SEMICOLON) end++;
    const decoded = decodeEntity(start, end, hash);
    for (let i = 0; i < decoded.length; i++) TEXT[this.length++] = decoded[i] as number;
    return end;
  }
}
