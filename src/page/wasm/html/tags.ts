// The tags that the scanner treats specially, found from bytes without making a string.
import { byteAt, lowerCase, spells } from './bytes';
import { hintsOfElement } from './hints';
import { endsName } from './syntax';

/** Its content is text up to its own end tag. */
export const RAW_TEXT = 1;
/** It may stand in `head`; any other tag ends `head`. */
export const IN_HEAD = 2;
/** It is tracked on the stack of open elements. */
export const CONTAINER = 4;
/** Its text is boilerplate, such as navigation, and not main content. */
export const BOILERPLATE = 8;
/** It is reported with its attributes. */
export const REPORTED = 16;
/** It is reported with its attributes when the caller asks for media. */
export const MEDIA = 32;
/** It starts SVG or MathML, where a tag can close itself. */
export const FOREIGN = 64;
/** Its content is never shown by a browser that runs scripts. */
export const NOT_RENDERED = 128;
/** It stands apart from the text around it, so it has a place in the outline. */
export const BLOCK_LEVEL = 256;
/** Its end tag may be left out. */
export const OPTIONAL_END = 512;
export const HEADING = 1024;
/** A table's cell. */
export const CELL = 2048;
/** An inline element that may be marked as a date. */
export const MAY_BE_DATE = 4096;
/** It shapes text, as a paragraph, a list or a table does, and is no part of the page's layout. */
export const TEXT_PART = 8192;

/** `time`, or a custom element that stands in for it. */
export const TIME = 16384;

export class Tag {
  /** Its place in the list of tags. */
  index: i32 = 0;
  key: i32 = 0;
  hints: i32 = 0;

  constructor(
    public name: string,
    public flags: i32,
  ) {}
}

export const OTHER_TAG = new Tag('', 0);
export const TAGS: Tag[] = [OTHER_TAG];

const NAME_CHARACTERS = 'abcdefghijklmnopqrstuvwxyz123456-';
const OTHER_CHARACTER = 63;
/** A key holds the codes of this many bytes, so it identifies any name up to this length exactly. */
const EXACT_KEY_LENGTH = 5;
const SLOTS = 512;

/** Six bits for each byte of a name, the same in either case, and 0 for a byte that ends it. */
const NAME_CODES = new StaticArray<u8>(256);
for (let byte = 0; byte < 256; byte++) {
  const place = NAME_CHARACTERS.indexOf(String.fromCharCode(lowerCase(byte)));
  if (!endsName(byte)) NAME_CODES[byte] = u8(place < 0 ? OTHER_CHARACTER : place + 1);
}

const tagsBySlot = new StaticArray<Tag>(SLOTS).fill(OTHER_TAG);

function keyWith(key: i32, code: i32): i32 {
  return ((key << 6) | code) & 0x3fffffff;
}

function slotOf(key: i32): i32 {
  return (u32(key) * 0x9e3779b1) >>> 23;
}

function define(names: string, flags: i32): void {
  const list = names.split(' ');
  for (let i = 0; i < list.length; i++) {
    const tag = new Tag(list[i], flags);
    tag.index = TAGS.push(tag) - 1;
    tag.hints = hintsOfElement(tag.name);
    for (let at = 0; at < tag.name.length; at++) tag.key = keyWith(tag.key, NAME_CODES[tag.name.charCodeAt(at)]);
    let slot = slotOf(tag.key);
    while (tagsBySlot[slot] !== OTHER_TAG) slot = (slot + 1) & (SLOTS - 1);
    tagsBySlot[slot] = tag;
  }
}

define('a area body hr input plaintext app-root', 0);
define('abbr span small em', MAY_BE_DATE);
define('time relative-time local-time time-ago', MAY_BE_DATE | TIME);
define('html base link meta', IN_HEAD | REPORTED);
define('head basefont bgsound', IN_HEAD);
define('title style noframes', IN_HEAD | RAW_TEXT);
define('script', IN_HEAD | RAW_TEXT | REPORTED);
define('noscript template', IN_HEAD | CONTAINER | NOT_RENDERED);
define('textarea xmp noembed', RAW_TEXT);
define('iframe', RAW_TEXT | REPORTED);
define('frame', REPORTED);
define('svg math', CONTAINER | FOREIGN);
define('main div section article', BLOCK_LEVEL | CONTAINER);
define('nav header footer aside', BLOCK_LEVEL | CONTAINER | BOILERPLATE);
define('h1 h2 h3 h4 h5 h6', BLOCK_LEVEL | TEXT_PART | HEADING);
define('p li dt dd tr', BLOCK_LEVEL | TEXT_PART | OPTIONAL_END);
define('td th', BLOCK_LEVEL | TEXT_PART | OPTIONAL_END | CELL);
define('ul ol dl table caption pre blockquote', BLOCK_LEVEL | TEXT_PART);
define('figure figcaption address center details summary menu', BLOCK_LEVEL);
define('form fieldset label button select dialog search', BLOCK_LEVEL);
define('img source picture video audio', MEDIA);

export function tagNamed(name: string): Tag {
  for (let i = 0; i < TAGS.length; i++) if (TAGS[i].name === name) return TAGS[i];
  return OTHER_TAG;
}

/** Where the name that `readTagName` last read ends. */
export let tagNameEnd = 0;

/** The tag whose name starts at `start`. */
export function readTagName(start: i32, pageEnd: i32): Tag {
  let at = start;
  let key = 0;
  for (; at < pageEnd; at++) {
    const code = NAME_CODES[byteAt(at)];
    if (code === 0) break;
    key = keyWith(key, code);
  }
  tagNameEnd = at;
  const length = at - start;
  for (let slot = slotOf(key); tagsBySlot[slot] !== OTHER_TAG; slot = (slot + 1) & (SLOTS - 1)) {
    const tag = tagsBySlot[slot];
    if (tag.key !== key || tag.name.length !== length) continue;
    if (length <= EXACT_KEY_LENGTH || spells(start, tag.name)) return tag;
  }
  return OTHER_TAG;
}
