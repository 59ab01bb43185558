import { decodeHTMLAttribute } from 'entities/decode';
import { PAGE } from './page-bytes.ts';
import { AMPERSAND } from './syntax.ts';

const HASH_SIGN = 0x23;
const SLOTS = 2048;

/** For each hash, where an href with that hash last stood: its list's serial number, its start and its end. */
const recent = new Int32Array(SLOTS * 3);
let lists = 0;

export function withoutFragment(href: string): string {
  const hash = href.indexOf('#');
  // A space before the fragment belongs to the URL, and would be trimmed without the `#` after it.
  return hash < 0 ? href : href.slice(0, href.charCodeAt(hash - 1) <= 0x20 ? hash + 1 : hash);
}

/** Gathers hrefs without their fragments. Most of a page's links repeat one another, and no string is made for a repeat. */
export class HrefList {
  readonly hrefs: string[] = [];
  readonly #serial: number;

  constructor() {
    lists = (lists + 1) | 0;
    this.#serial = lists;
  }

  add(start: number, valueEnd: number): void {
    let hash = 0;
    let end = start;
    for (; end < valueEnd; end++) {
      const byte = PAGE[end] as number;
      if (byte === HASH_SIGN) break;
      if (byte === AMPERSAND || byte <= 0x20) {
        this.hrefs.push(withoutFragment(decodeHTMLAttribute(PAGE.toString('utf8', start, valueEnd))));
        return;
      }
      hash = (Math.imul(hash, 31) + byte) | 0;
    }
    const slot = (hash & (SLOTS - 1)) * 3;
    if (
      recent[slot] === this.#serial &&
      this.#equals(recent[slot + 1] as number, recent[slot + 2] as number, start, end)
    )
      return;
    recent[slot] = this.#serial;
    recent[slot + 1] = start;
    recent[slot + 2] = end;
    this.hrefs.push(PAGE.toString(undefined, start, end));
  }

  #equals(otherStart: number, otherEnd: number, start: number, end: number): boolean {
    if (otherEnd - otherStart !== end - start) return false;
    for (let i = 0; i < end - start; i++) if (PAGE[otherStart + i] !== PAGE[start + i]) return false;
    return true;
  }
}
