// Builds the outline from the tags that the scanner meets.
import { addDate, notePlaceholder, placeholderOf } from '../scan-events';
import { writeDatetime } from '../strings';
import { AttributeReader, attributeNamed, HREF, ID } from './attributes';
import { BANG, byteAt, HASH_SIGN, NONE, SLASH, spells } from './bytes';
import { HINT } from './hints';
import { Outline, Region, TextBlock } from './outline';
import { PageText } from './page-text';
import { ReferenceReader } from './references';
import { BLOCK_LEVEL, CELL, HEADING, MAY_BE_DATE, OPTIONAL_END, OTHER_TAG, TAGS, Tag, TIME, tagNamed } from './tags';

const A = tagNamed('a');
const DD = tagNamed('dd');
const DIV = tagNamed('div');
const DT = tagNamed('dt');
const HR = tagNamed('hr');
const IMG = tagNamed('img');
const META = tagNamed('meta');
const P = tagNamed('p');
const TEMPLATE = tagNamed('template');
const TR = tagNamed('tr');
const DATETIME = attributeNamed('datetime');

/** Past this many elements, the rest of the page is one block. */
const MAX_REGIONS = 100_000;
const MAX_DATES = 200;
/** Short cells stay with their row, since "Yes" or "12" means nothing alone. */
const MAX_SHORT_CELLS_BYTES = 100;
/** These hints do not make a cell a part of its own. */
const HINTS_OF_NO_PART = HINT.forum | HINT.icon;
const COLON = 0x3a;
/** The `datetime` of the open `time`, which JavaScript shortens to 100 characters. */
const DATETIME_TEXT = i32(memory.data(400));

/** Whether the start tag of `next` ends `open`, whose end tag was left out. */
function implicitlyEnds(next: Tag, open: Tag): bool {
  if (!(open.flags & OPTIONAL_END)) return (open.flags & next.flags & HEADING) !== 0;
  if (open === P || open === next) return true;
  if (open.flags & CELL) return next === TR || (next.flags & CELL) !== 0;
  return (open === DT && next === DD) || (open === DD && next === DT);
}

export class OutlineReader {
  private region: Region = new Region(OTHER_TAG, 0, null, 0);
  private readonly regions: Region[] = [];
  private readonly blocks: TextBlock[] = [];
  private readonly dateRegions: Region[] = [];
  /** The open elements around `region`. */
  private readonly stack: Region[] = [];
  private readonly openCounts: StaticArray<i32> = new StaticArray<i32>(TAGS.length);
  private readonly references: ReferenceReader;
  private hasPlaceholders: bool = false;
  private fallbackStart: i32 = NONE;
  private linksBeforeFallback: i32 = 0;
  private picturesBeforeFallback: i32 = 0;
  private blockStart: i32 = 0;
  private markupStart: i32 = NONE;
  private markupEnd: i32 = 0;
  private linkBytes: i32 = 0;
  private jumpLinkBytes: i32 = 0;
  private isJumpLink: bool = false;
  private inlineHints: i32 = 0;
  private linkStart: i32 = NONE;
  private timeStart: i32 = NONE;
  private datetimeBytes: i32 = 0;

  constructor(
    private readonly text: PageText,
    private readonly attributes: AttributeReader,
  ) {
    this.references = new ReferenceReader(attributes);
    this.regions.push(this.region);
    this.blockStart = text.end;
  }

  get blockCount(): i32 {
    return this.blocks.length;
  }

  /** The attribute reader holds the tag's attributes, and its content starts at `contentStart`. */
  startTag(tag: Tag, contentStart: i32): void {
    if (tag === A) this.startLink();
    else if (tag.flags & BLOCK_LEVEL) this.open(tag, contentStart);
    else if (tag.flags & MAY_BE_DATE || tag === META) this.readInline(tag, contentStart);
    else if (tag === IMG) this.references.addPicture(this.region, this.blocks.length);
    else if (tag === TEMPLATE) this.readPlaceholder();
    else if (tag === HR && !this.isFull()) this.endBlock();
  }

  /** The text so far ends with what is written between `start` and `end`. */
  noteText(start: i32, end: i32): void {
    if (this.markupStart === NONE && this.text.end > this.blockStart) this.markupStart = start;
    this.markupEnd = end;
  }

  endTag(tag: Tag): void {
    if (tag === A) this.endLink();
    else if (tag.flags & TIME) this.endTime();
    else if (tag.flags & BLOCK_LEVEL) this.close(tag.flags & this.region.tag.flags & HEADING ? this.region.tag : tag);
  }

  /** React marks the fallback that it shows until a streamed segment comes. The next reply may have none. */
  comment(at: i32): void {
    if (this.isFull()) return;
    if (spells(at, '<!--$?-->')) {
      this.endBlock();
      this.fallbackStart = this.blocks.length;
      this.linksBeforeFallback = this.references.links.length;
      this.picturesBeforeFallback = this.references.pictures.length;
    } else if (this.fallbackStart !== NONE && spells(at, '<!--/$-->')) {
      this.endBlock();
      this.blocks.length = this.fallbackStart;
      this.references.truncate(this.linksBeforeFallback, this.picturesBeforeFallback);
      this.fallbackStart = NONE;
    }
  }

  /** Whether an element that needs an end tag is open. */
  awaitsEndTag(): bool {
    if (this.isFull()) return false;
    return this.stack.concat([this.region]).some((region) => region.index > 0 && !(region.tag.flags & OPTIONAL_END));
  }

  finish(): Outline {
    // Past the limit, the rest of the page must still count as content, even if the limit fell inside boilerplate.
    if (this.isFull()) this.region = this.regions[0];
    this.endBlock();
    return new Outline(this.regions, this.blocks, this.dateRegions, this.references.links, this.references.pictures);
  }

  private isFull(): bool {
    return this.regions.length + this.blocks.length >= MAX_REGIONS;
  }

  private open(tag: Tag, contentStart: i32): void {
    if (this.isFull()) return;
    const namedHints = this.attributes.hints();
    const hints = namedHints | tag.hints;
    while (implicitlyEnds(tag, this.region.tag)) this.pop();
    this.endBlockAt(tag, hints);
    const parent = this.parentOf(tag);
    this.stack.push(this.region);
    this.region = new Region(tag, this.regions.length, parent, hints);
    this.region.namedHints = namedHints;
    this.regions.push(this.region);
    this.openCounts[tag.index]++;
    if (hints & (HINT.date | HINT.label)) this.noteDate(tag, contentStart);
  }

  private close(tag: Tag): void {
    if (this.openCounts[tag.index] === 0 || this.isFull()) return;
    while (this.pop() !== tag);
  }

  private pop(): Tag {
    const tag = this.region.tag;
    this.endBlockAt(tag, this.region.hints);
    this.openCounts[tag.index]--;
    this.region = this.stack.pop();
    return tag;
  }

  private endBlockAt(tag: Tag, hints: i32): void {
    const isShortCell =
      (tag.flags & CELL) !== 0 &&
      !(hints & ~HINTS_OF_NO_PART) &&
      this.text.end - this.blockStart <= MAX_SHORT_CELLS_BYTES;
    if (!isShortCell) this.endBlock();
  }

  private endBlock(): void {
    this.endTime();
    const start = this.blockStart;
    const end = this.text.end;
    if (end > start) {
      const linkBytes = this.linkBytes + (this.linkStart === NONE ? 0 : end - this.linkStart);
      const index = this.blocks.length;
      const block = new TextBlock(index, start, end, linkBytes, this.region, this.inlineHints);
      block.jumpLinkBytes = this.jumpLinkBytes;
      block.markupStart = this.markupStart === NONE ? this.markupEnd : this.markupStart;
      block.markupEnd = this.markupEnd;
      this.markupStart = NONE;
      this.blocks.push(block);
      if (this.linkStart !== NONE) this.linkStart = end;
      this.blockStart = end;
      this.linkBytes = 0;
      this.jumpLinkBytes = 0;
    }
    this.inlineHints = 0;
  }

  private startLink(): void {
    this.endLink();
    if (!this.attributes.find(HREF)) return;
    const href = this.attributes.valueStart;
    const isFragment = byteAt(href) === HASH_SIGN;
    if (!isFragment) this.references.startLink(this.region, this.blocks.length, this.text.end);
    // `#/` and `#!` are the routes of a single-page app, and a bare `#` is a button.
    this.isJumpLink =
      isFragment && this.attributes.valueEnd > href + 1 && byteAt(href + 1) !== SLASH && byteAt(href + 1) !== BANG;
    // A heading often links to itself.
    if (!isFragment || !(this.region.tag.flags & HEADING)) this.linkStart = this.text.end;
  }

  private endLink(): void {
    this.references.endLink(this.text.end);
    if (this.linkStart === NONE) return;
    this.linkBytes += this.text.end - this.linkStart;
    if (this.isJumpLink) this.jumpLinkBytes += this.text.end - this.linkStart;
    this.linkStart = NONE;
  }

  private readInline(tag: Tag, contentStart: i32): void {
    const hints = this.attributes.hints() | (tag.flags & TIME ? HINT.date : 0);
    if (hints & (HINT.date | HINT.label)) this.noteDate(tag, contentStart);
    if (tag === META) return;
    this.inlineHints |= hints;
    if (!(tag.flags & TIME)) return;
    this.endTime();
    const attributes = this.attributes;
    if (!attributes.find(DATETIME)) return;
    this.datetimeBytes = writeDatetime(attributes.valueStart, attributes.valueEnd, DATETIME_TEXT);
    if (this.datetimeBytes > 0) this.timeStart = this.text.end;
  }

  /** A `time` counts by its `datetime`, since its text may be "3 days ago". */
  private endTime(): void {
    const start = this.timeStart;
    if (start === NONE) return;
    this.timeStart = NONE;
    this.text.replaceFrom(start, DATETIME_TEXT, this.datetimeBytes);
    if (this.linkStart > start) this.linkStart = start;
  }

  private noteDate(tag: Tag, contentStart: i32): void {
    if (this.dateRegions.length === MAX_DATES) return;
    this.dateRegions.push(this.region);
    addDate(tag.name, this.attributes.spans, this.attributes.count, contentStart, this.blocks.length);
  }

  /** React's ids are `B:1` or `P:1` for a placeholder, and `S:1` for the segment that it streams there later. */
  private findStreamedId(): bool {
    return this.attributes.find(ID) && byteAt(this.attributes.valueStart + 1) === COLON;
  }

  private readPlaceholder(): void {
    if (!this.findStreamedId() || this.isFull()) return;
    this.hasPlaceholders = true;
    notePlaceholder(this.attributes.valueStart, this.attributes.valueEnd, this.region.index);
  }

  private parentOf(tag: Tag): Region {
    if (!this.hasPlaceholders || tag !== DIV || !this.findStreamedId()) return this.region;
    const index = placeholderOf(this.attributes.valueStart, this.attributes.valueEnd);
    return index === NONE ? this.region : this.regions[index];
  }
}
