// Gathers a page's links and pictures, each with its place in the outline.
import { AttributeReader, attributeNamed } from './attributes';
import { byteAt, isDigit, spells } from './bytes';
import { HINT } from './hints';
import { Reference, Region } from './outline';

const DATA_SRC = attributeNamed('data-src');
const HEIGHT = attributeNamed('height');
const SRC = attributeNamed('src');
const SRCSET = attributeNamed('srcset');
const WIDTH = attributeNamed('width');

const MAX_REFERENCES = 20_000;
/** A picture that is narrower or lower is an icon, an avatar or a tracking pixel. */
const MIN_WIDTH = 100;
const MIN_HEIGHT = 30;
const PERCENT_SIGN = 0x25;

export class ReferenceReader {
  readonly links: Reference[] = [];
  readonly pictures: Reference[] = [];
  private openLink: Reference | null = null;
  private textEndAtLink: i32 = 0;

  constructor(private readonly attributes: AttributeReader) {}

  /** The attribute reader points at the link's `href`. */
  startLink(region: Region, blockIndex: i32, textEnd: i32): void {
    if (this.links.length === MAX_REFERENCES) return;
    const link = new Reference(this.attributes.valueStart, this.attributes.valueEnd, region, blockIndex);
    this.links.push(link);
    this.openLink = link;
    this.textEndAtLink = textEnd;
  }

  endLink(textEnd: i32): void {
    const link = this.openLink;
    if (link) link.hasText = textEnd > this.textEndAtLink;
    this.openLink = null;
  }

  /** The attribute reader holds the attributes of an `img`. */
  addPicture(region: Region, blockIndex: i32): void {
    const attributes = this.attributes;
    if (this.pictures.length === MAX_REFERENCES || attributes.hints() & HINT.icon) return;
    if (this.isBelow(WIDTH, MIN_WIDTH) || this.isBelow(HEIGHT, MIN_HEIGHT) || !this.findSource()) return;
    const picture = new Reference(attributes.valueStart, attributes.valueEnd, region, blockIndex);
    picture.link = this.openLink;
    this.pictures.push(picture);
  }

  /** Forgets those that came after there were `linkCount` and `pictureCount`. */
  truncate(linkCount: i32, pictureCount: i32): void {
    this.links.length = linkCount;
    this.pictures.length = pictureCount;
  }

  /** A picture that is loaded lazily has only a placeholder in `src`. */
  private findSource(): bool {
    const attributes = this.attributes;
    if (attributes.find(DATA_SRC) || attributes.findLong('data-lazy-src') || attributes.findLong('data-original'))
      return true;
    return (attributes.find(SRC) && !spells(attributes.valueStart, 'data:')) || attributes.find(SRCSET);
  }

  private isBelow(key: u64, pixels: i32): bool {
    if (!this.attributes.find(key)) return false;
    let size = 0;
    let at = this.attributes.valueStart;
    for (; isDigit(byteAt(at)) && size < pixels; at++) size = size * 10 + byteAt(at) - 0x30;
    return size > 0 && size < pixels && byteAt(at) !== PERCENT_SIGN;
  }
}
