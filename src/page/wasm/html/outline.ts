// A page's text as blocks, each with the block-level elements around it.
import { Tag } from './tags';

/** A block-level element, or the page itself. */
export class Region {
  /** The hints of its attributes alone, without those of its tag. */
  namedHints: i32 = 0;

  constructor(
    public tag: Tag,
    /** Its place in the outline's list. A parent's is lower. */
    public index: i32,
    public parent: Region | null,
    /** `HINT` bits. */
    public hints: i32,
  ) {}
}

/** Text that no block-level tag interrupts. */
export class TextBlock {
  /** Whether it is a price, which `findContent` works out once. */
  isPrice: bool = false;
  /** How much of its text is in links to other places in the same page. */
  jumpLinkBytes: i32 = 0;
  /** The addresses in the page between which its text is written, with its spaces and inline tags. */
  markupStart: i32 = 0;
  markupEnd: i32 = 0;

  constructor(
    /** Its place in the outline's list. */
    public index: i32,
    /** Its addresses in the page's text. */
    public start: i32,
    public end: i32,
    public linkBytes: i32,
    /** The innermost element around it. */
    public region: Region,
    /** The `HINT` bits of the inline elements in it. */
    public inlineHints: i32,
  ) {}
}

/** A link or a picture. */
export class Reference {
  /** Whether a link has text, which then starts in the block at `blockIndex`. */
  hasText: bool = false;
  /** The link that a picture stands in. */
  link: Reference | null = null;

  constructor(
    /** The addresses of its URL in the page. */
    public start: i32,
    public end: i32,
    public region: Region,
    public blockIndex: i32,
  ) {}
}

export class Outline {
  constructor(
    /** The first is the page itself. */
    public regions: Region[],
    public blocks: TextBlock[],
    /** Where each element that is marked as a date stands. */
    public dateRegions: Region[],
    public links: Reference[],
    public pictures: Reference[],
  ) {}
}
