// The pictures in a page's content, and where the links in it lead, as hashes.
import { byteAt, HASH_SIGN, isLetter, SLASH } from '../html/bytes';
import { HINT } from '../html/hints';
import { Outline, Reference } from '../html/outline';
import { TEXT_PART } from '../html/tags';
import { namesFile, namesPicture, writeTarget } from '../strings';
import { hashBytes } from './block-hash';
import { Content } from './find-content';
import { sizeOf } from './measures';
import { RegionSet, RegionSums, regionsAround } from './regions';

const LEFT_OUT = HINT.boilerplate | HINT.footer | HINT.label | HINT.comments | HINT.doubtful | HINT.icon;
const MIN_CONTENT_SHARE = 0.5;
/** Three bytes for each of `MAX_TARGET_LENGTH` characters. */
const TARGET_TEXT = i32(memory.data(1500));
const DOT = 0x2e;
const MAX_EXTENSION_LETTERS = 4;

/** The regions whose pictures belong to the content. One with no text of its own goes with the region around it. */
function regionsOfContent(outline: Outline, content: Content): RegionSet {
  const regions = outline.regions;
  const all = new RegionSums(regions, outline.blocks, sizeOf);
  const kept = new RegionSums(regions, content.blocks, sizeOf);
  const aroundHeading = regionsAround(regions, content.heading);
  const holdsMain = new RegionSet(regions);
  for (let index = 1; index < regions.length; index++) {
    if (regions[index].hints & HINT.main && kept.of(regions[index]) > 0) holdsMain.addAncestry(regions[index].parent);
  }
  // The innermost region that holds all of the content, and is no mere paragraph or list.
  let frame = regions[0];
  for (let index = 1; index < regions.length; index++) {
    if (kept.of(regions[index]) === kept.total && !(regions[index].tag.flags & TEXT_PART)) frame = regions[index];
  }

  const found = new RegionSet(regions);
  for (let index = 0; index < regions.length; index++) {
    const region = regions[index];
    const parent = region.parent;
    if (kept.of(region) > 0) {
      const isAroundFrame = region !== frame && kept.of(region) === kept.total && index < frame.index;
      if (!holdsMain.has(region) && (!isAroundFrame || kept.total >= all.of(region) * MIN_CONTENT_SHARE))
        found.add(region);
    } else if (parent && found.has(parent) && (all.of(region) === 0 || region.tag.flags & TEXT_PART)) {
      const isSiteHeader = (region.hints & HINT.header) !== 0 && parent.index === 0 && !aroundHeading.has(region);
      if (!(region.hints & LEFT_OUT) && !isSiteHeader) found.add(region);
    }
  }
  return found;
}

/** Where the path of a URL ends, or -1 if it has more than a path and a fragment. */
function endOfBarePath(link: Reference): i32 {
  if (byteAt(link.start) === SLASH && byteAt(link.start + 1) === SLASH) return -1;
  let at = link.start;
  for (; at < link.end && byteAt(at) !== HASH_SIGN; at++) {
    const byte = byteAt(at);
    // Space, `%`, `&`, `:`, `;` and `?`.
    if (byte <= 0x20 || byte === 0x25 || byte === 0x26 || byte === 0x3a || byte === 0x3b || byte === 0x3f) return -1;
  }
  return at;
}

/** A quick test, before any string is made: a path that does not end in an extension, or in `.html`, is a page's. */
function isPagePath(start: i32, end: i32): bool {
  let dot = end - 1;
  while (dot > start && end - dot <= MAX_EXTENSION_LETTERS && byteAt(dot) !== DOT) dot--;
  return byteAt(dot) !== DOT || !isLetter(byteAt(dot + 1)) || load<u32>(end - 4) === 0x6c6d7468;
}

function hashWritten(reference: Reference, isPicture: bool): u32 {
  return hashBytes(TARGET_TEXT, TARGET_TEXT + writeTarget(reference.start, reference.end, isPicture, TARGET_TEXT));
}

/** Most links are a page's bare path, and are hashed here as `targetOf` in ../../content/targets.ts would write them. */
function hashOfLink(link: Reference): u32 {
  let end = endOfBarePath(link);
  if (end < 0 || !isPagePath(link.start, end)) return hashWritten(link, false);
  let start = link.start;
  while (start < end && (byteAt(start) === SLASH || byteAt(start) === DOT)) start++;
  while (end > start && byteAt(end - 1) === SLASH) end--;
  return hashBytes(start, end);
}

function leadsToFile(link: Reference): bool {
  const end = endOfBarePath(link);
  return (end < 0 || !isPagePath(link.start, end)) && namesFile(link.start, link.end);
}

export class Targets {
  readonly pictures: u32[] = [];
  /** One sum for each block that has links. */
  readonly links: u32[] = [];

  constructor(outline: Outline, content: Content) {
    const regions = regionsOfContent(outline, content);
    this.addPictures(outline.pictures, regions, content.isListing);
    this.addLinks(outline, content, regions);
  }

  private addPictures(pictures: Reference[], regions: RegionSet, isListing: bool): void {
    for (let i = 0; i < pictures.length; i++) {
      const link = pictures[i].link;
      if (!regions.has(pictures[i].region)) continue;
      // Outside a listing, a picture that leads to another page is a teaser or an advertisement.
      if (isListing || !link || namesPicture(link.start, link.end)) this.pictures.push(hashWritten(pictures[i], true));
    }
  }

  /** A link to a file counts even where it stands alone, so that its text was taken for navigation. */
  private addLinks(outline: Outline, content: Content, regions: RegionSet): void {
    const isContent = new StaticArray<bool>(outline.blocks.length + 1);
    for (let i = 0; i < content.blocks.length; i++) isContent[content.blocks[i].index] = true;
    let lastIndex = -1;
    for (let i = 0; i < outline.links.length; i++) {
      const link = outline.links[i];
      if (!link.hasText || !(isContent[link.blockIndex] || (regions.has(link.region) && leadsToFile(link)))) continue;
      if (link.blockIndex !== lastIndex) this.links.push(0);
      this.links[this.links.length - 1] += hashOfLink(link);
      lastIndex = link.blockIndex;
    }
  }
}
