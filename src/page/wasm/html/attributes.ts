import {
  byteAt,
  DOUBLE_QUOTE,
  EQUALS,
  findMarked,
  GREATER_THAN,
  isSpace,
  NONE,
  SINGLE_QUOTE,
  SLASH,
  spells,
} from './bytes';
import { hintsOfNames, hintsOfRole } from './hints';
import { endsName } from './syntax';

/** Attributes past this many in one tag are passed over. */
const MAX_ATTRIBUTES = 256;
/** The eight bytes of ` class="` as one number. */
const CLASS_OPENING = load<u64>(changetype<usize>(String.UTF8.encode(' class="')));

/** Four addresses for each attribute of the tag last read: the start and end of its name, then of its value. */
const SPANS = new StaticArray<i32>(MAX_ATTRIBUTES * 4);

function isNamed(i: i32, name: string): bool {
  return SPANS[i + 1] - SPANS[i] === name.length && spells(SPANS[i], name);
}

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
    if (load<u64>(at) === CLASS_OPENING) {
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

  /** Points `valueStart` and `valueEnd` at the first attribute called `name`. Gives false when there is none. */
  find(name: string): bool {
    for (let i = 0; i < this.count * 4; i += 4) {
      if (!isNamed(i, name)) continue;
      this.valueStart = SPANS[i + 2];
      this.valueEnd = SPANS[i + 3];
      return true;
    }
    return false;
  }

  /** What the tag's class, id, role and `itemprop` suggest, as `HINT` bits. */
  hints(): i32 {
    let hints = 0;
    for (let i = 0; i < this.count * 4; i += 4) {
      const hasNames = isNamed(i, 'class') || isNamed(i, 'id') || isNamed(i, 'itemprop');
      if (hasNames) hints |= hintsOfNames(SPANS[i + 2], SPANS[i + 3]);
      else if (isNamed(i, 'role')) hints |= hintsOfRole(SPANS[i + 2], SPANS[i + 3]);
    }
    return hints;
  }

  private keep(nameStart: i32, nameEnd: i32, valueStart: i32, valueEnd: i32): void {
    if (this.count === MAX_ATTRIBUTES) return;
    const i = this.count++ * 4;
    SPANS[i] = nameStart;
    SPANS[i + 1] = nameEnd;
    SPANS[i + 2] = valueStart;
    SPANS[i + 3] = valueEnd;
  }
}
