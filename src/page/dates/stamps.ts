// The short blocks that may date a page or one of its posts, whether or not the markup says so.
import { decodeHTML } from 'entities/decode';
import { YEAR } from '../content/times.ts';
import { textAt } from '../html/memory.ts';
import { listAt, wasm } from '../html/wasm.ts';
import type { DayReader } from './day-reader.ts';

const NUMBERS_PER_STAMP = 9;
const MAX_MARKUP_BYTES = 4000;
const DATETIME = /\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?/g;

export class Stamp {
  /** Its place among the page's blocks. */
  readonly index: number;
  /** Without white space, and with each `time` as its `datetime`. */
  readonly text: string;
  /** Equal for the stamps that one template writes. */
  readonly kind: number;
  /** Its markup calls it a date. */
  readonly isMarked: boolean;
  /** It stands with the main heading. */
  readonly isAtTop: boolean;
  /** It stands in the page's header, footer or sidebar. */
  readonly isAside: boolean;
  readonly #markup: [start: number, end: number];

  constructor([
    index = 0,
    start = 0,
    end = 0,
    markupStart = 0,
    markupEnd = 0,
    kind = 0,
    isMarked,
    isAtTop,
    isAside,
  ]: Uint32Array) {
    this.index = index;
    this.text = textAt(start, end);
    this.kind = kind;
    this.isMarked = isMarked === 1;
    this.isAtTop = isAtTop === 1;
    this.isAside = isAside === 1;
    this.#markup = [markupStart, Math.min(markupEnd, markupStart + MAX_MARKUP_BYTES)];
  }

  /** The text as it is shown. */
  get wording(): string {
    return decodeHTML(textAt(...this.#markup).replace(/<!--.*?-->|<[^<>]*>/g, (tag) => (tag[1] === '!' ? '' : ' ')))
      .replace(/\s+/g, ' ')
      .replaceAll(' ,', ',')
      .trim();
  }

  /** Its dates, such as those of a post and of its last edit. Undefined stands for one that cannot be read. */
  datesBy(reader: DayReader): (string | undefined)[] {
    const exact = this.text.match(DATETIME);
    if (exact) return exact.map((text) => reader.dateIn(text));
    const parts = this.wording.split(/[(|·•]/).filter((part) => YEAR.test(part));
    return (parts.length > 0 ? parts : [this.text]).map((part) => reader.dateIn(part));
  }
}

/** Those of the page whose content was found last. */
export function readStamps(): Stamp[] {
  const numbers = listAt(wasm.stamps());
  const stamps: Stamp[] = [];
  for (let at = 0; at < numbers.length; at += NUMBERS_PER_STAMP)
    stamps.push(new Stamp(numbers.subarray(at, at + NUMBERS_PER_STAMP)));
  return stamps;
}

export function stampsByKind(stamps: Stamp[]): Map<number, Stamp[]> {
  const byKind = new Map<number, Stamp[]>();
  for (const stamp of stamps) byKind.get(stamp.kind)?.push(stamp) ?? byKind.set(stamp.kind, [stamp]);
  return byKind;
}
