// A page's text as blocks, each with the block-level elements around it.
import type { Attributes } from './attributes.ts';
import type { Tag } from './tags.ts';

/** A block-level element, or the page itself. */
export interface Region {
  tag: Tag;
  /** Its place in the outline's list. A parent's is lower. */
  index: number;
  parent: Region | undefined;
  /** `HINT` bits. */
  hints: number;
}

/** Text that no block-level tag interrupts. */
export interface TextBlock {
  /** Its place in the outline's list. */
  index: number;
  /** Its positions in `TEXT`. */
  start: number;
  end: number;
  linkBytes: number;
  /** The innermost element around it. */
  region: Region;
  /** The `HINT` bits of the inline elements in it. */
  inlineHints: number;
}

/** A `time`, or another element that is marked as a date. */
export interface DateElement {
  name: string;
  attributes: Attributes;
  /** The position in `PAGE` after its start tag. */
  contentStart: number;
  hints: number;
  region: Region;
  /** The index of the block that it stands in or before. */
  blockIndex: number;
}

export interface Outline {
  /** The first is the page itself. */
  regions: Region[];
  blocks: TextBlock[];
  dates: DateElement[];
}
