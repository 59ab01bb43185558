import { addLink } from '../scan-events';
import {
  AMPERSAND,
  areEqual,
  byteAt,
  countUnmarked,
  firstBytes,
  HASH_SIGN,
  marksBelow,
  marksOf,
  wordAt,
} from './bytes';

const SLOT_BITS = 12;
const HASH_FACTOR: u64 = 0x9e3779b97f4a7c15;

/** For each hash, where an href with that hash last stood: its list's serial number, its start and its end. */
const recent = new StaticArray<i32>(3 << SLOT_BITS);
let lists = 0;

/** Reports hrefs. Most of a page's links repeat one another but for their fragments, and a repeat is left out. */
export class HrefList {
  private readonly serial: i32 = ++lists;

  constructor(private readonly isNofollow: bool) {}

  add(start: i32, valueEnd: i32): void {
    let hash: u64 = 0;
    let end = start;
    let count = 8;
    while (count === 8) {
      const word = wordAt(end);
      const stops = marksOf(word, HASH_SIGN) | marksOf(word, AMPERSAND) | marksBelow(word, 0x21);
      count = min(countUnmarked(stops), valueEnd - end);
      hash = (hash ^ (count === 8 ? word : firstBytes(word, count))) * HASH_FACTOR;
      end += count;
    }
    if (end < valueEnd && byteAt(end) !== HASH_SIGN) {
      addLink(start, valueEnd, false, this.isNofollow);
      return;
    }
    const slot = i32(hash >> (64 - SLOT_BITS)) * 3;
    const length = end - start;
    const mayRepeat = recent[slot] === this.serial && recent[slot + 2] - recent[slot + 1] === length;
    if (mayRepeat && areEqual(recent[slot + 1], start, length)) return;
    recent[slot] = this.serial;
    recent[slot + 1] = start;
    recent[slot + 2] = end;
    addLink(start, end, true, this.isNofollow);
  }
}
