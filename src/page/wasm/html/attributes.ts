import {
  byteAt,
  DOUBLE_QUOTE,
  EQUALS,
  findMarked,
  firstBytes,
  GREATER_THAN,
  isSpace,
  NONE,
  SINGLE_QUOTE,
  SLASH,
  spells,
  wordAt,
} from './bytes';
import { hintsOfNames, hintsOfRole, hintsOfType } from './hints';
import { endsName } from './syntax';

/** Attributes past this many in one tag are passed over. */
const MAX_ATTRIBUTES = 256;
/** The eight bytes of ` class="` as one number. */
const CLASS_OPENING = load<u64>(changetype<usize>(String.UTF8.encode(' class="')));

/** Four addresses for each attribute of the tag last read: the start and end of its name, then of its value. */
const SPANS = new StaticArray<i32>(MAX_ATTRIBUTES * 4);

/** The key of each attribute's name. */
const KEYS = new StaticArray<u64>(MAX_ATTRIBUTES);
const LOWER_CASE_BITS: u64 = 0x2020202020202020;

/** A name of up to eight letters as one number, the same in either case. A longer name gives 0. */
function keyOf(start: i32, length: i32): u64 {
  const word = wordAt(start) | LOWER_CASE_BITS;
  if (length < 8) return firstBytes(word, length);
  return length === 8 ? word : 0;
}

/** The key by which `find` knows `name`, which has up to eight letters. */
export function attributeNamed(name: string): u64 {
  return keyOf(changetype<i32>(String.UTF8.encode(name)), name.length);
}

export const HREF = attributeNamed('href');
export const ID = attributeNamed('id');
const CLASS = attributeNamed('class');
const ITEMPROP = attributeNamed('itemprop');
const ITEMTYPE = attributeNamed('itemtype');
const ROLE = attributeNamed('role');

/** Reads one tag's attributes as addresses. */
export class AttributeReader {
  readonly spans: usize = changetype<usize>(SPANS);
  count: i32 = 0;
  selfClosing: bool = false;
  /** The value that `find` last found, as it is written. */
  valueStart: i32 = 0;
  valueEnd: i32 = 0;

  constructor(private readonly end: i32) {}

  /** Reads from the end of a tag's name. Gives the address after its `>`, or `NONE` when the page ends first. */
  read(from: i32): i32 {
    const end = this.end;
    let at = from;
    this.count = 0;
    // Most tags that have attributes open with their class.
    if (wordAt(at) === CLASS_OPENING) {
      const valueStart = at + 8;
      at = findMarked(DOUBLE_QUOTE, valueStart);
      this.keep(from + 1, valueStart - 2, valueStart, at++);
    }
    while (at < end) {
      const gapStart = at;
      while (at < end && (byteAt(at) === SLASH || isSpace(byteAt(at)))) at++;
      if (at >= end) break;
      if (byteAt(at) === GREATER_THAN) {
        this.selfClosing = at > gapStart && byteAt(at - 1) === SLASH;
        return at + 1;
      }
      const nameStart = at++;
      // This loop skips most of a name. It needs no bounds check, because the end mark after the page stops it.
      while (byteAt(at) > GREATER_THAN) at++;
      while (at < end && byteAt(at) !== EQUALS && !endsName(byteAt(at))) at++;
      const nameEnd = at;
      while (at < end && isSpace(byteAt(at))) at++;
      if (at >= end) break;
      if (byteAt(at) !== EQUALS) {
        this.keep(nameStart, nameEnd, at, at);
        continue;
      }
      at++;
      while (at < end && isSpace(byteAt(at))) at++;
      if (at >= end) break;
      const quote = byteAt(at);
      if (quote === DOUBLE_QUOTE || quote === SINGLE_QUOTE) {
        const valueStart = ++at;
        if (quote === DOUBLE_QUOTE) at = findMarked(DOUBLE_QUOTE, at);
        else while (at < end && byteAt(at) !== quote) at++;
        this.keep(nameStart, nameEnd, valueStart, at++);
      } else {
        const valueStart = at;
        while (at < end && byteAt(at) !== GREATER_THAN && !isSpace(byteAt(at))) at++;
        this.keep(nameStart, nameEnd, valueStart, at);
      }
    }
    return NONE;
  }

  /** Points `valueStart` and `valueEnd` at the first attribute with `key`. Gives false when there is none. */
  find(key: u64): bool {
    for (let i = 0; i < this.count; i++) if (KEYS[i] === key) return this.pointAt(i);
    return false;
  }

  /** Like `find`, for a name that is too long to have a key. */
  findLong(name: string): bool {
    for (let i = 0; i < this.count; i++) {
      if (SPANS[i * 4 + 1] - SPANS[i * 4] === name.length && spells(SPANS[i * 4], name)) return this.pointAt(i);
    }
    return false;
  }

  /** What the tag's class, id, role and microdata suggest, as `HINT` bits. */
  hints(): i32 {
    let hints = 0;
    for (let i = 0; i < this.count; i++) {
      const key = KEYS[i];
      if (key === CLASS || key === ID || key === ITEMPROP) hints |= hintsOfNames(SPANS[i * 4 + 2], SPANS[i * 4 + 3]);
      else if (key === ROLE) hints |= hintsOfRole(SPANS[i * 4 + 2], SPANS[i * 4 + 3]);
      else if (key === ITEMTYPE) hints |= hintsOfType(SPANS[i * 4 + 2], SPANS[i * 4 + 3]);
    }
    return hints;
  }

  private pointAt(i: i32): bool {
    this.valueStart = SPANS[i * 4 + 2];
    this.valueEnd = SPANS[i * 4 + 3];
    return true;
  }

  private keep(nameStart: i32, nameEnd: i32, valueStart: i32, valueEnd: i32): void {
    if (this.count === MAX_ATTRIBUTES) return;
    KEYS[this.count] = keyOf(nameStart, nameEnd - nameStart);
    const i = this.count++ * 4;
    SPANS[i] = nameStart;
    SPANS[i + 1] = nameEnd;
    SPANS[i + 2] = valueStart;
    SPANS[i + 3] = valueEnd;
  }
}
