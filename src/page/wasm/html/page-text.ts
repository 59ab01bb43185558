import { AMPERSAND, byteAt, countUnmarked, LESS_THAN, marksBelow, marksOf, wordAt } from './bytes';
import { entityAt } from './entities';

/** The most bytes of text that one byte of a page can become: an invalid byte in a `datetime` turns into U+FFFD. */
const MAX_GROWTH = 3;

/**
 * Gathers a page's text, with entities decoded and white space dropped, so that reformatting changes nothing.
 * The stretches that are main text are also copied aside, to tell a shell or a login page by how little it has.
 */
export class PageText {
  /** The address after the text so far. */
  end: i32;
  readonly mainStart: i32;
  /** Whether the text that comes now is main text. */
  isMain: bool = true;
  /** The text before this address has been copied aside, if it was main text. */
  private copiedTo: i32;
  private copiedBytes: i32 = 0;

  constructor(pageBytes: i32) {
    // `take` writes a whole word at a time.
    const start = i32(heap.alloc(pageBytes * MAX_GROWTH + 8));
    this.end = start;
    this.copiedTo = start;
    this.mainStart = i32(heap.alloc(pageBytes * MAX_GROWTH));
  }

  get mainLength(): i32 {
    return this.copiedBytes + (this.isMain ? this.end - this.copiedTo : 0);
  }

  /** Says whether the text from here on is main text. */
  setMain(isMain: bool): void {
    if (isMain === this.isMain) return;
    this.copyMain();
    this.isMain = isMain;
  }

  forgetMain(): void {
    this.copiedTo = this.end;
    this.copiedBytes = 0;
  }

  /** Puts the bytes at `source` in the place of everything from `start`. The main text keeps what stood there. */
  replaceFrom(start: i32, source: i32, length: i32): void {
    this.copyMain();
    memory.copy(start, source, length);
    this.end = start + length;
    this.copiedTo = this.end;
  }

  /** Takes the byte at `from` and what follows up to the next `<`. Gives the address where it stopped. */
  take(from: i32): i32 {
    let end = this.end;
    let at = from;
    if (byteAt(at) === LESS_THAN) store<u8>(end++, byteAt(at++));
    while (byteAt(at) !== LESS_THAN) {
      if (byteAt(at) === AMPERSAND) {
        const entity = entityAt(at);
        for (let i = 0; i < entity.decodedLength; i++) store<u8>(end++, byteAt(entity.decoded + i));
        at += entity.writtenLength;
        continue;
      }
      // Copy all eight bytes, but advance only to the first space, `<` or `&`. The next write overwrites the rest.
      const word = wordAt(at);
      const count = countUnmarked(marksBelow(word, 0x21) | marksOf(word, LESS_THAN) | marksOf(word, AMPERSAND));
      store<u64>(end, word);
      end += count;
      at += count;
      at += i32(byteAt(at) <= 0x20);
    }
    this.end = end;
    return at;
  }

  /** Brings the copy at `mainStart` up to date. */
  copyMain(): void {
    if (this.isMain) {
      memory.copy(this.mainStart + this.copiedBytes, this.copiedTo, this.end - this.copiedTo);
      this.copiedBytes += this.end - this.copiedTo;
    }
    this.copiedTo = this.end;
  }
}
