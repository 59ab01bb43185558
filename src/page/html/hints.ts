// What an element's name, class, id and role suggest about its text. Words are matched in the page's bytes.
import { PAGE, wordAt } from './page-bytes.ts';

export const HINT = {
  /** Navigation, a sidebar, a list of related pages, and the like. */
  boilerplate: 1,
  comments: 2,
  /** The top of a page or of an article. */
  header: 4,
  /** The page's main part. */
  main: 8,
  /** A byline or another label that a theme puts beside the content. */
  label: 16,
  price: 32,
  date: 64,
  /** Usually boilerplate, but some sites build their content of such parts. */
  doubtful: 128,
  /** Boilerplate too, but it may hold an article's date. */
  footer: 256,
} as const;

/** The rest of a name that has this word describes the element, as in `has-sidebar` or `category-social`. */
const QUALIFIER = 1 << 14;
/** The word also matches as the start of a longer one. */
const PREFIX = 1 << 15;

const WORDS: [hints: number, words: string][] = [
  [
    HINT.boilerplate,
    `nav navi navbar* navig* subnav* topnav* mainnav* submenu* mainmenu* breadcrumb* pagination pager paging skip toc
     toolbar topbar sidebar* related* similar recommend* upsell* crosssell* share* sharing tagcloud`,
  ],
  [
    HINT.doubtful,
    `widget menu aside masthead popular trending social* newsletter* subscri* signup login cookie* consent gdpr modal popup
     ad ads advert* sponsor* promo promotion cta rating* tags teaser*`,
  ],
  [HINT.footer, 'footer* copyright colophon'],
  [HINT.comments, 'comment comments commentlist* commentform* respond disqus* kommentar* comentario* commentaire*'],
  [HINT.header, 'header'],
  [HINT.label, 'meta metadata postmeta* byline author* posted submitted categories'],
  [HINT.price, 'price*'],
  [HINT.date, 'date* datum publish* updated modified created pubdate postdate lastmod* timestamp'],
  [QUALIFIER, 'has no with without is category tag format'],
];

const ROLES: [hints: number, words: string][] = [
  [HINT.boilerplate, 'navigation complementary banner search menu menubar toolbar dialog alertdialog'],
  [HINT.comments, 'comment'],
  [HINT.footer, 'contentinfo'],
  [HINT.main, 'main'],
];

const ELEMENTS: Record<string, number> = {
  nav: HINT.boilerplate,
  aside: HINT.boilerplate,
  footer: HINT.footer,
  menu: HINT.boilerplate,
  dialog: HINT.boilerplate,
  search: HINT.boilerplate,
  button: HINT.boilerplate,
  select: HINT.boilerplate,
  label: HINT.boilerplate,
  header: HINT.header,
  main: HINT.main,
};

export const hintsOfElement = (name: string): number => ELEMENTS[name] ?? 0;

const LETTERS = 32;
const NO_MATCH = 0;
const MAX_STATES = 2048;

/** A trie of the words: the state that follows each state and letter, and the hints of the word that ends in a state. */
const nextStates = new Uint16Array(MAX_STATES * LETTERS);
const hintsOfState = new Uint16Array(MAX_STATES);
let stateCount = 1;

/** Adds the words under a new first state, and gives that state. */
function addWords(lists: [hints: number, words: string][]): number {
  const first = stateCount++;
  for (const [hints, words] of lists) {
    for (const word of words.split(/\s+/)) {
      let state = first;
      for (const letter of Buffer.from(word.replace('*', ''))) {
        const slot = state * LETTERS + (letter % LETTERS);
        nextStates[slot] ||= stateCount++;
        state = nextStates[slot] as number;
      }
      hintsOfState[state] = word.endsWith('*') ? hints | PREFIX : hints;
    }
  }
  return first;
}

const NAME_START = addWords(WORDS);
const ROLE_START = addWords(ROLES);

const isLower = (byte: number): boolean => byte >= 0x61 && byte <= 0x7a;
const isUpper = (byte: number): boolean => byte >= 0x41 && byte <= 0x5a;

/** A word ends at anything but a letter, and before the capital in `sideBar`. */
function hintsOfWords(firstState: number, start: number, end: number): number {
  let hints = 0;
  let at = start;
  while (at < end) {
    let state = firstState;
    let found = 0;
    const wordStart = at;
    for (; at < end; at++) {
      const byte = PAGE[at] as number;
      if (!isLower(byte) && !(isUpper(byte) && (at === wordStart || isUpper(PAGE[at - 1] as number)))) break;
      if (state === NO_MATCH) continue;
      state = nextStates[state * LETTERS + (byte % LETTERS)] as number;
      if (!(found & PREFIX)) found = hintsOfState[state] as number;
    }
    if (at === wordStart) at++;
    else if (found & QUALIFIER) while (at < end && (PAGE[at] as number) > 0x20) at++;
    else hints |= found;
  }
  return hints & ~PREFIX;
}

const CACHE_BITS = 12;
/** A site uses the same few class names all over, so their hints are kept by a hash of the names. */
const cachedHashes = new Int32Array(2 ** CACHE_BITS);
const cachedHints = new Uint16Array(2 ** CACHE_BITS);

/** The hints in the class names or the id that stand between `start` and `end`. */
export function hintsOfNames(start: number, end: number): number {
  if (end - start < 4) return hintsOfWords(NAME_START, start, end);
  let hash = Math.imul(wordAt(end - 4) + end - start, 0x9e3779b1);
  for (let at = start; at < end - 4; at += 4) hash = Math.imul(hash ^ (hash >>> 15) ^ wordAt(at), 0x9e3779b1);
  const slot = hash >>> (32 - CACHE_BITS);
  if (cachedHashes[slot] !== hash) {
    cachedHashes[slot] = hash;
    cachedHints[slot] = hintsOfWords(NAME_START, start, end);
  }
  return cachedHints[slot] as number;
}

export const hintsOfRole = (start: number, end: number): number => hintsOfWords(ROLE_START, start, end);
