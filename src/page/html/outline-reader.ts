// Builds the outline from the tags that the scanner meets.
import type { AttributeReader } from './attributes.ts';
import { HINT, hintsOfElement } from './hints.ts';
import type { DateElement, Outline, Region, TextBlock } from './outline.ts';
import type { PageText } from './page-text.ts';
import {
  BLOCK_LEVEL,
  CELL,
  HEADING,
  MAY_BE_DATE,
  OPTIONAL_END,
  OTHER_TAG,
  spells,
  TAGS,
  type Tag,
  tagNamed,
} from './tags.ts';

const A = tagNamed('a');
const DD = tagNamed('dd');
const DIV = tagNamed('div');
const DT = tagNamed('dt');
const HR = tagNamed('hr');
const META = tagNamed('meta');
const P = tagNamed('p');
const TEMPLATE = tagNamed('template');
const TIME = tagNamed('time');
const TR = tagNamed('tr');
const ELEMENT_HINTS = TAGS.map(({ name }) => hintsOfElement(name));

/** Past this many elements, the rest of the page is one block. */
const MAX_REGIONS = 100_000;
const MAX_DATES = 200;
const MAX_DATETIME_LENGTH = 100;
/** Short cells stay with their row, since "Yes" or "12" means nothing alone. */
const MAX_SHORT_CELLS_BYTES = 100;
const HASH_SIGN = 0x23;
const COLON = 0x3a;
const NONE = -1;

/** Whether the start tag of `next` ends `open`, whose end tag was left out. */
function implicitlyEnds(next: Tag, open: Tag): boolean {
  if (!(open.flags & OPTIONAL_END)) return (open.flags & next.flags & HEADING) !== 0;
  if (open === P || open === next) return true;
  if (open.flags & CELL) return next === TR || (next.flags & CELL) !== 0;
  return (open === DT && next === DD) || (open === DD && next === DT);
}

export class OutlineReader {
  readonly #text: PageText;
  readonly #attributes: AttributeReader;
  #region: Region = { tag: OTHER_TAG, index: 0, parent: undefined, hints: 0 };
  readonly #regions: Region[] = [this.#region];
  readonly #blocks: TextBlock[] = [];
  readonly #dates: DateElement[] = [];
  /** The open elements around `#region`. */
  readonly #stack: Region[] = [];
  readonly #openCounts: number[] = TAGS.map(() => 0);
  /** Where React will put each segment that it streams later, by the segment's number. */
  #placeholders: Map<string, Region> | undefined;
  #fallbackStart = NONE;
  #blockStart = 0;
  #linkBytes = 0;
  #inlineHints = 0;
  #linkStart = NONE;
  #timeStart = NONE;
  #datetime = '';

  constructor(text: PageText, attributes: AttributeReader) {
    this.#text = text;
    this.#attributes = attributes;
  }

  get blockCount(): number {
    return this.#blocks.length;
  }

  /** The attribute reader holds the tag's attributes, and its content starts at `contentStart`. */
  startTag(tag: Tag, contentStart: number): void {
    if (tag === A) this.#startLink();
    else if (tag.flags & BLOCK_LEVEL) this.#open(tag, contentStart);
    else if (tag.flags & MAY_BE_DATE || tag === META) this.#readInline(tag, contentStart);
    else if (tag === TEMPLATE) this.#notePlaceholder();
    else if (tag === HR && !this.#isFull()) this.#endBlock();
  }

  endTag(tag: Tag): void {
    if (tag === A) this.#endLink();
    else if (tag === TIME) this.#endTime();
    else if (tag.flags & BLOCK_LEVEL)
      this.#close(tag.flags & this.#region.tag.flags & HEADING ? this.#region.tag : tag);
  }

  /** React marks the fallback that it shows until a streamed segment comes. The next reply may have none. */
  comment(at: number): void {
    if (this.#isFull()) return;
    if (spells(at, '<!--$?-->')) {
      this.#endBlock();
      this.#fallbackStart = this.#blocks.length;
    } else if (this.#fallbackStart !== NONE && spells(at, '<!--/$-->')) {
      this.#endBlock();
      this.#blocks.length = this.#fallbackStart;
      this.#fallbackStart = NONE;
    }
  }

  /** Whether an element that needs an end tag is open. */
  awaitsEndTag(): boolean {
    return (
      !this.#isFull() && TAGS.some((tag) => !(tag.flags & OPTIONAL_END) && (this.#openCounts[tag.index] as number) > 0)
    );
  }

  finish(): Outline {
    // The rest of a page that is too long to outline must count, whatever element it began in.
    if (this.#isFull()) this.#region = this.#regions[0] as Region;
    this.#endBlock();
    return { regions: this.#regions, blocks: this.#blocks, dates: this.#dates };
  }

  #isFull(): boolean {
    return this.#regions.length + this.#blocks.length >= MAX_REGIONS;
  }

  #open(tag: Tag, contentStart: number): void {
    if (this.#isFull()) return;
    const hints = this.#attributes.hints() | (ELEMENT_HINTS[tag.index] as number);
    while (implicitlyEnds(tag, this.#region.tag)) this.#pop();
    this.#endBlockAt(tag, hints);
    const parent = (tag === DIV && this.#placeholderOfSegment()) || this.#region;
    this.#stack.push(this.#region);
    this.#region = { tag, index: this.#regions.length, parent, hints };
    this.#regions.push(this.#region);
    this.#openCounts[tag.index] = (this.#openCounts[tag.index] as number) + 1;
    if (hints & (HINT.date | HINT.label)) this.#noteDate(tag, hints, contentStart);
  }

  #close(tag: Tag): void {
    if (this.#openCounts[tag.index] === 0 || this.#isFull()) return;
    while (this.#pop() !== tag);
  }

  #pop(): Tag {
    const { tag, hints } = this.#region;
    this.#endBlockAt(tag, hints);
    this.#openCounts[tag.index] = (this.#openCounts[tag.index] as number) - 1;
    this.#region = this.#stack.pop() as Region;
    return tag;
  }

  #endBlockAt(tag: Tag, hints: number): void {
    const isShortCell =
      tag.flags & CELL && hints === 0 && this.#text.length - this.#blockStart <= MAX_SHORT_CELLS_BYTES;
    if (!isShortCell) this.#endBlock();
  }

  #endBlock(): void {
    this.#endTime();
    const start = this.#blockStart;
    const end = this.#text.length;
    if (end > start) {
      const linkBytes = this.#linkBytes + (this.#linkStart === NONE ? 0 : end - this.#linkStart);
      const index = this.#blocks.length;
      this.#blocks.push({ index, start, end, linkBytes, region: this.#region, inlineHints: this.#inlineHints });
      if (this.#linkStart !== NONE) this.#linkStart = end;
      this.#blockStart = end;
      this.#linkBytes = 0;
    }
    this.#inlineHints = 0;
  }

  #startLink(): void {
    this.#endLink();
    const first = this.#attributes.byteOf('href', 0);
    // A heading often links to itself.
    const isLink = first !== undefined && !(first === HASH_SIGN && this.#region.tag.flags & HEADING);
    if (isLink) this.#linkStart = this.#text.length;
  }

  #endLink(): void {
    if (this.#linkStart !== NONE) this.#linkBytes += this.#text.length - this.#linkStart;
    this.#linkStart = NONE;
  }

  #readInline(tag: Tag, contentStart: number): void {
    const hints = this.#attributes.hints() | (tag === TIME ? HINT.date : 0);
    if (hints & (HINT.date | HINT.label)) this.#noteDate(tag, hints, contentStart);
    if (tag === META) return;
    this.#inlineHints |= hints;
    if (tag !== TIME) return;
    this.#endTime();
    this.#datetime = this.#attributes.get('datetime')?.slice(0, MAX_DATETIME_LENGTH).replace(/\s/g, '') ?? '';
    if (this.#datetime !== '') this.#timeStart = this.#text.length;
  }

  /** A `time` counts by its `datetime`, since its text may be "3 days ago". */
  #endTime(): void {
    const start = this.#timeStart;
    if (start === NONE) return;
    this.#timeStart = NONE;
    this.#text.replaceFrom(start, this.#datetime);
    if (this.#linkStart > start) this.#linkStart = start;
  }

  #noteDate(tag: Tag, hints: number, contentStart: number): void {
    if (this.#dates.length === MAX_DATES) return;
    this.#dates.push({
      name: tag.name,
      attributes: this.#attributes.all(),
      contentStart,
      hints,
      region: this.#region,
      blockIndex: this.#blocks.length,
    });
  }

  /** React's ids are `B:1` or `P:1` for a placeholder, and `S:1` for its segment. */
  #streamedNumber(): string | undefined {
    return this.#attributes.byteOf('id', 1) === COLON ? this.#attributes.get('id')?.slice(2) : undefined;
  }

  #notePlaceholder(): void {
    const number = this.#streamedNumber();
    if (number === undefined || this.#isFull()) return;
    this.#placeholders ??= new Map();
    this.#placeholders.set(number, this.#region);
  }

  #placeholderOfSegment(): Region | undefined {
    return this.#placeholders?.get(this.#streamedNumber() ?? '');
  }
}
