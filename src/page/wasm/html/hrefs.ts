import { addLink } from '../findings';
import { AMPERSAND, byteAt, HASH_SIGN } from './bytes';

const SLOTS = 2048;

/** For each hash, where an href with that hash last stood: its list's serial number, its start and its end. */
const recent = new StaticArray<i32>(SLOTS * 3);
let lists = 0;

/** Reports hrefs. Most of a page's links repeat one another but for their fragments, and a repeat is left out. */
export class HrefList {
  private readonly serial: i32 = ++lists;

  constructor(private readonly isNofollow: bool) {}

  add(start: i32, valueEnd: i32): void {
    let hash = 0;
    let end = start;
    for (; end < valueEnd; end++) {
      const byte = byteAt(end);
      if (byte === HASH_SIGN) break;
      if (byte === AMPERSAND || byte <= 0x20) {
        addLink(start, valueEnd, false, this.isNofollow);
        return;
      }
      hash = hash * 31 + byte;
    }
    const slot = (hash & (SLOTS - 1)) * 3;
    const length = end - start;
    const mayRepeat = recent[slot] === this.serial && recent[slot + 2] - recent[slot + 1] === length;
    if (mayRepeat && memory.compare(recent[slot + 1], start, length) === 0) return;
    recent[slot] = this.serial;
    recent[slot + 1] = start;
    recent[slot + 2] = end;
    addLink(start, end, true, this.isNofollow);
  }
}
