// The tags that the scanner treats specially, found from bytes without making a string.
import { PAGE } from './page-bytes.ts';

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

export interface Tag {
  name: string;
  flags: number;
  /** Its place in the list of tags. */
  index: number;
}

const each = (names: string, flags: number): Record<string, number> =>
  Object.fromEntries(names.split(' ').map((name) => [name, flags]));

const FLAGS: Record<string, number> = {
  a: 0,
  area: 0,
  body: 0,
  hr: 0,
  input: 0,
  ...each('time abbr span small em', MAY_BE_DATE),
  plaintext: 0,
  html: IN_HEAD | REPORTED,
  head: IN_HEAD,
  base: IN_HEAD | REPORTED,
  link: IN_HEAD | REPORTED,
  meta: IN_HEAD | REPORTED,
  basefont: IN_HEAD,
  bgsound: IN_HEAD,
  title: IN_HEAD | RAW_TEXT,
  style: IN_HEAD | RAW_TEXT,
  script: IN_HEAD | RAW_TEXT | REPORTED,
  noframes: IN_HEAD | RAW_TEXT,
  noscript: IN_HEAD | CONTAINER | NOT_RENDERED,
  template: IN_HEAD | CONTAINER | NOT_RENDERED,
  textarea: RAW_TEXT,
  xmp: RAW_TEXT,
  noembed: RAW_TEXT,
  iframe: RAW_TEXT | REPORTED,
  frame: REPORTED,
  svg: CONTAINER | FOREIGN,
  math: CONTAINER | FOREIGN,
  ...each('main div section article', BLOCK_LEVEL | CONTAINER),
  ...each('nav header footer aside', BLOCK_LEVEL | CONTAINER | BOILERPLATE),
  ...each('h1 h2 h3 h4 h5 h6', BLOCK_LEVEL | TEXT_PART | HEADING),
  ...each('p li dt dd tr', BLOCK_LEVEL | TEXT_PART | OPTIONAL_END),
  ...each('td th', BLOCK_LEVEL | TEXT_PART | OPTIONAL_END | CELL),
  ...each('ul ol dl table caption pre blockquote', BLOCK_LEVEL | TEXT_PART),
  ...each(
    'figure figcaption address center details summary menu form fieldset label button select dialog search',
    BLOCK_LEVEL,
  ),
  img: MEDIA,
  source: MEDIA,
  picture: MEDIA,
  video: MEDIA,
  audio: MEDIA,
  'app-root': 0,
};

export const TAGS: Tag[] = Object.entries(FLAGS).map(([name, flags], index) => ({ name, flags, index }));
export const OTHER_TAG: Tag = { name: '', flags: 0, index: TAGS.length };

export const tagNamed = (name: string): Tag => TAGS.find((tag) => tag.name === name) ?? OTHER_TAG;

const lowerCase = (byte: number): number => (byte >= 0x41 && byte <= 0x5a ? byte | 0x20 : byte);

/** True when the page's bytes from `start` spell the lower-case `word`, in either case. */
export function spells(start: number, word: string): boolean {
  for (let i = 0; i < word.length; i++) {
    if (lowerCase(PAGE[start + i] as number) !== word.charCodeAt(i)) return false;
  }
  return true;
}

const NAME_CHARACTERS = 'abcdefghijklmnopqrstuvwxyz123456-';

/** Six bits for each byte of a name, the same in either case, and 0 for a byte that ends it. */
export const NAME_CODES = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(lowerCase(byte));
  return '\t\n\f\r />'.includes(character) ? 0 : NAME_CHARACTERS.indexOf(character) + 1 || 63;
});

/** A key holds the codes of this many bytes, so it identifies any name up to this length exactly. */
const EXACT_KEY_LENGTH = 5;
const SLOTS = 512;

export const keyWith = (key: number, code: number): number => ((key << 6) | code) & 0x3fffffff;
const slotOf = (key: number): number => Math.imul(key, 0x9e3779b1) >>> 23;

const keys = new Int32Array(SLOTS);
const tagsBySlot = new Array<Tag>(SLOTS).fill(OTHER_TAG);
for (const tag of TAGS) {
  const key = [...Buffer.from(tag.name)].reduce((sum, byte) => keyWith(sum, NAME_CODES[byte] as number), 0);
  let slot = slotOf(key);
  while (keys[slot] !== 0) slot = (slot + 1) % SLOTS;
  keys[slot] = key;
  tagsBySlot[slot] = tag;
}

/** The tag whose name lies between `start` and `end`, and has `key`. */
export function tagAt(start: number, end: number, key: number): Tag {
  const length = end - start;
  for (let slot = slotOf(key); keys[slot] !== 0; slot = (slot + 1) % SLOTS) {
    const tag = tagsBySlot[slot] as Tag;
    if (keys[slot] !== key || tag.name.length !== length) continue;
    if (length <= EXACT_KEY_LENGTH || spells(start, tag.name)) return tag;
  }
  return OTHER_TAG;
}
