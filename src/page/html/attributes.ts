import { decodeHTMLAttribute } from 'entities/decode';
import { hintsOfNames, hintsOfRole } from './hints.ts';
import type { HrefList } from './hrefs.ts';
import { findMarked, PAGE, wordAt } from './page-bytes.ts';
import { DOUBLE_QUOTE, EQUALS, endsName, GREATER_THAN, isSpace, SINGLE_QUOTE, SLASH } from './syntax.ts';
import { spells } from './tags.ts';

export type Attributes = Record<string, string | undefined>;

/** Attributes past this many in one tag are passed over. */
const MAX_ATTRIBUTES = 256;
const MAX_CACHED_BYTES = 300;
const MAX_CACHED_TAGS = 2000;

/** By their length. */
const HINTING_NAMES = ['', '', 'id', '', 'role', 'class', '', '', 'itemprop'];
const CLASS_OPENING = Buffer.from(' class="');
const CLASS_OPENING_START = CLASS_OPENING.readInt32LE(0);
const CLASS_OPENING_END = CLASS_OPENING.readInt32LE(4);

/** Four positions for each attribute of the tag last read: the start and end of its name, then of its value. */
const spans = new Int32Array(MAX_ATTRIBUTES * 4);
const recentTags = new Map<string, Attributes>();

/** Reads one tag's attributes as positions, and makes strings only of those that are asked for. */
export class AttributeReader {
  selfClosing = false;
  readonly #end: number;
  #used = 0;

  constructor(end: number) {
    this.#end = end;
  }

  /** Reads from the end of a tag's name. Gives the position after its `>`, or -1 when the input ends first. */
  read(from: number): number {
    const end = this.#end;
    let at = from;
    this.#used = 0;
    // Most tags that have attributes open with their class.
    if (wordAt(at) === CLASS_OPENING_START && wordAt(at + 4) === CLASS_OPENING_END) {
      const valueStart = at + CLASS_OPENING.length;
      at = findMarked(DOUBLE_QUOTE, valueStart);
      this.#keep(from + 1, valueStart - 2, valueStart, at++);
    }
    while (at < end) {
      const gapStart = at;
      while (at < end && (PAGE[at] === SLASH || isSpace(PAGE[at] as number))) at++;
      if (at >= end) break;
      if (PAGE[at] === GREATER_THAN) {
        this.selfClosing = at > gapStart && PAGE[at - 1] === SLASH;
        return at + 1;
      }
      const nameStart = at++;
      while (at < end && PAGE[at] !== EQUALS && !endsName(PAGE[at] as number)) at++;
      const nameEnd = at;
      while (at < end && isSpace(PAGE[at] as number)) at++;
      if (at >= end) break;
      if (PAGE[at] !== EQUALS) {
        this.#keep(nameStart, nameEnd, at, at);
        continue;
      }
      at++;
      while (at < end && isSpace(PAGE[at] as number)) at++;
      if (at >= end) break;
      const quote = PAGE[at];
      if (quote === DOUBLE_QUOTE || quote === SINGLE_QUOTE) {
        const valueStart = ++at;
        if (quote === DOUBLE_QUOTE) at = findMarked(DOUBLE_QUOTE, at);
        else while (at < end && PAGE[at] !== quote) at++;
        this.#keep(nameStart, nameEnd, valueStart, at++);
      } else {
        const valueStart = at;
        while (at < end && PAGE[at] !== GREATER_THAN && !isSpace(PAGE[at] as number)) at++;
        this.#keep(nameStart, nameEnd, valueStart, at);
      }
    }
    return -1;
  }

  /** The value of the first attribute called `name`. */
  get(name: string): string | undefined {
    const i = this.#find(name);
    return i < 0 ? undefined : this.#valueAt(i);
  }

  has(name: string): boolean {
    return this.#find(name) >= 0;
  }

  /** The byte at `offset` in the value of the attribute `name`, as it is written. */
  byteOf(name: string, offset: number): number | undefined {
    const i = this.#find(name);
    return i < 0 ? undefined : PAGE[(spans[i + 2] as number) + offset];
  }

  /** What the tag's class, id, role and `itemprop` suggest, as `HINT` bits. */
  hints(): number {
    let hints = 0;
    for (let i = 0; i < this.#used; i += 4) {
      const start = spans[i + 2] as number;
      const end = spans[i + 3] as number;
      const nameStart = spans[i] as number;
      const nameLength = (spans[i + 1] as number) - nameStart;
      const name = HINTING_NAMES[nameLength];
      if (!name || !spells(nameStart, name)) continue;
      hints |= name === 'role' ? hintsOfRole(start, end) : hintsOfNames(start, end);
    }
    return hints;
  }

  /** Adds the value of the attribute `name` to `list`. Gives false when there is no such attribute. */
  addTo(list: HrefList, name: string): boolean {
    const i = this.#find(name);
    if (i >= 0) list.add(spans[i + 2] as number, spans[i + 3] as number);
    return i >= 0;
  }

  /** A site repeats most of its `head` on every page, so the result is shared between equal tags. */
  all(): Attributes {
    const [start, end] = this.#used === 0 ? [0, 0] : [spans[0] as number, spans[this.#used - 1] as number];
    if (end - start > MAX_CACHED_BYTES) return this.#readAll();
    const written = PAGE.toString('latin1', start, end);
    let attributes = recentTags.get(written);
    if (attributes === undefined) {
      if (recentTags.size === MAX_CACHED_TAGS) recentTags.clear();
      attributes = this.#readAll();
      recentTags.set(written, attributes);
    }
    return attributes;
  }

  #readAll(): Attributes {
    const attributes: Attributes = Object.create(null);
    for (let i = 0; i < this.#used; i += 4) {
      const name = PAGE.toString('utf8', spans[i], spans[i + 1]).toLowerCase();
      attributes[name] ??= this.#valueAt(i);
    }
    return attributes;
  }

  #find(name: string): number {
    for (let i = 0; i < this.#used; i += 4) if (this.#isNamed(i, name)) return i;
    return -1;
  }

  #isNamed(i: number, name: string): boolean {
    const start = spans[i] as number;
    return (spans[i + 1] as number) - start === name.length && spells(start, name);
  }

  #keep(nameStart: number, nameEnd: number, valueStart: number, valueEnd: number): void {
    const used = this.#used;
    if (used === MAX_ATTRIBUTES * 4) return;
    spans[used] = nameStart;
    spans[used + 1] = nameEnd;
    spans[used + 2] = valueStart;
    spans[used + 3] = valueEnd;
    this.#used = used + 4;
  }

  #valueAt(i: number): string {
    const value = PAGE.toString('utf8', spans[i + 2], spans[i + 3]);
    return value.includes('&') ? decodeHTMLAttribute(value) : value;
  }
}
