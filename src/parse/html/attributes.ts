import { decodeHTMLAttribute } from 'entities/decode';
import type { HrefList } from './hrefs.ts';
import { DOUBLE_QUOTE, EQUALS, endsName, GREATER_THAN, isSpace, SINGLE_QUOTE, SLASH } from './syntax.ts';
import { spells } from './tags.ts';

export type Attributes = Record<string, string | undefined>;

/** Attributes past this many in one tag are passed over. */
const MAX_ATTRIBUTES = 256;
const MAX_CACHED_BYTES = 300;
const MAX_CACHED_TAGS = 2000;

const recentTags = new Map<string, Attributes>();

/** Reads one tag's attributes as positions, and makes strings only of those that are asked for. */
export class AttributeReader {
  selfClosing = false;
  readonly #bytes: Buffer;
  /** Four positions for each attribute: the start and end of its name, then of its value. */
  readonly #spans: number[] = [];
  #used = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  /** Reads from the end of a tag's name. Gives the position after its `>`, or -1 when the input ends first. */
  read(from: number): number {
    const bytes = this.#bytes;
    const end = bytes.length;
    let at = from;
    this.#used = 0;
    while (at < end) {
      const gapStart = at;
      while (at < end && (bytes[at] === SLASH || isSpace(bytes[at] as number))) at++;
      if (at >= end) break;
      if (bytes[at] === GREATER_THAN) {
        this.selfClosing = at > gapStart && bytes[at - 1] === SLASH;
        return at + 1;
      }
      const nameStart = at++;
      while (at < end && bytes[at] !== EQUALS && !endsName(bytes[at] as number)) at++;
      const nameEnd = at;
      while (at < end && isSpace(bytes[at] as number)) at++;
      if (at >= end) break;
      if (bytes[at] !== EQUALS) {
        this.#keep(nameStart, nameEnd, at, at);
        continue;
      }
      at++;
      while (at < end && isSpace(bytes[at] as number)) at++;
      if (at >= end) break;
      const quote = bytes[at];
      if (quote === DOUBLE_QUOTE || quote === SINGLE_QUOTE) {
        const valueStart = ++at;
        while (at < end && bytes[at] !== quote) at++;
        this.#keep(nameStart, nameEnd, valueStart, at++);
      } else {
        const valueStart = at;
        while (at < end && bytes[at] !== GREATER_THAN && !isSpace(bytes[at] as number)) at++;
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

  /** Adds the value of the attribute `name` to `list`. Gives false when there is no such attribute. */
  addTo(list: HrefList, name: string): boolean {
    const i = this.#find(name);
    if (i >= 0) list.add(this.#spans[i + 2] as number, this.#spans[i + 3] as number);
    return i >= 0;
  }

  /** A site repeats most of its `head` on every page, so the result is shared between equal tags. */
  all(): Attributes {
    const [start, end] = this.#used === 0 ? [0, 0] : [this.#spans[0] as number, this.#spans[this.#used - 1] as number];
    if (end - start > MAX_CACHED_BYTES) return this.#readAll();
    const written = this.#bytes.toString('latin1', start, end);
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
      const name = this.#bytes.toString('utf8', this.#spans[i], this.#spans[i + 1]).toLowerCase();
      attributes[name] ??= this.#valueAt(i);
    }
    return attributes;
  }

  #find(name: string): number {
    const spans = this.#spans;
    for (let i = 0; i < this.#used; i += 4) {
      const start = spans[i] as number;
      if ((spans[i + 1] as number) - start === name.length && spells(this.#bytes, start, name)) return i;
    }
    return -1;
  }

  #keep(nameStart: number, nameEnd: number, valueStart: number, valueEnd: number): void {
    const used = this.#used;
    if (used === MAX_ATTRIBUTES * 4) return;
    const spans = this.#spans;
    spans[used] = nameStart;
    spans[used + 1] = nameEnd;
    spans[used + 2] = valueStart;
    spans[used + 3] = valueEnd;
    this.#used = used + 4;
  }

  #valueAt(i: number): string {
    const value = this.#bytes.toString('utf8', this.#spans[i + 2], this.#spans[i + 3]);
    return value.includes('&') ? decodeHTMLAttribute(value) : value;
  }
}
