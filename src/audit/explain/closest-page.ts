// Finds the page that has taken a dead URL's place, when one is clearly closer to it than any other.
import type { TitledPath } from '../../store/open-record.ts';
import { isNumber, mayHoldAnyOf, type PageWords, pageWordsOf } from './page-words.ts';

/** Two words of three, when the third was only added or dropped. */
const MIN_LIKENESS = 0.65;
const MIN_LEAD = 0.04;
/** Folders decide between pages with the same name, and make no page close. */
const FOLDER_WEIGHT = 0.15;
/** A word that more pages have is no clue. This limit keeps the work for one dead URL the same on any site. */
const MAX_PAGES_PER_KEY = 100;
/** With more words than this, the quick test would cost more than it saves. */
const MAX_QUICK_TEST_WORDS = 100;

interface Candidate {
  path: string;
  words: PageWords;
}

const sharedCount = (a: string[], b: string[]): number => a.filter((word) => b.includes(word)).length;
const holdsOneAnother = (a: string[], b: string[]): boolean => sharedCount(a, b) === Math.min(a.length, b.length);

/** From 0 to 1. A word that was replaced counts against it more than one added, as a red hat is no blue hat. */
function likeness(a: string[], b: string[]): number {
  if (!holdsOneAnother(a.filter(isNumber), b.filter(isNumber))) return 0;
  const shared = sharedCount(a, b);
  const replaced = Math.min(a.length, b.length) - shared;
  return shared === 0 ? 0 : shared / (a.length + b.length - shared + replaced);
}

function scoreOf(dead: PageWords, page: PageWords): number {
  // One word, such as "overview", means another page in another folder.
  const minShared = holdsOneAnother(dead.folders, page.folders) ? 1 : 2;
  const compare = (a: string[], b: string[]): number => (sharedCount(a, b) < minShared ? 0 : likeness(a, b));
  const best = Math.max(compare(dead.name, page.name), compare(dead.name, page.title), compare(dead.title, page.title));
  if (best < MIN_LIKENESS) return 0;
  const hasNoFolders = dead.folders.length + page.folders.length === 0;
  return best + FOLDER_WEIGHT * (hasNoFolders ? 1 : likeness(dead.folders, page.folders));
}

/** Each word, and each whole phrase, which still finds a page whose words are all common. */
const keysOf = ({ name, folders, title }: PageWords): string[] =>
  [...name, ...title, name.join(' '), title.join(' '), [...folders, ...name].join(' ')].filter(Boolean);

function closestAmong(dead: PageWords, candidates: Set<Candidate>): string | undefined {
  const scored = [...candidates].map(({ path, words }) => ({ path, score: scoreOf(dead, words) }));
  const [best, second] = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return best && best.score - (second?.score ?? 0) >= MIN_LEAD ? best.path : undefined;
}

/** Is shown each page of a site once, and keeps those that share a telling word with a dead URL. */
export class ClosestPages {
  readonly #siteNames: string[];
  readonly #deadPaths: Set<string>;
  readonly #deadWords: PageWords[];
  readonly #pagesByKey: Map<string, Candidate[]>;
  readonly #quickTest: RegExp | undefined;

  constructor(dead: TitledPath[], siteNames: string[]) {
    this.#siteNames = siteNames;
    this.#deadPaths = new Set(dead.map(({ path }) => path));
    this.#deadWords = dead.map((each) => pageWordsOf(each, siteNames));
    this.#pagesByKey = new Map(this.#deadWords.flatMap(keysOf).map((key) => [key, []]));
    const words = [...new Set(this.#deadWords.flatMap(({ name, title }) => [...name, ...title]))];
    this.#quickTest = words.length <= MAX_QUICK_TEST_WORDS ? mayHoldAnyOf(words) : undefined;
  }

  add(page: TitledPath): void {
    if (this.#quickTest?.test(`${page.path} ${page.title ?? ''}`) === false || this.#deadPaths.has(page.path)) return;
    const candidate = { path: page.path, words: pageWordsOf(page, this.#siteNames) };
    for (const key of keysOf(candidate.words)) {
      const pages = this.#pagesByKey.get(key);
      if (!pages || pages.at(-1) === candidate) continue;
      pages.push(candidate);
      if (pages.length > MAX_PAGES_PER_KEY) this.#pagesByKey.delete(key);
    }
  }

  /** For each dead URL, the path of its closest page if it has one. */
  paths(): (string | undefined)[] {
    return this.#deadWords.map((words) => {
      const candidates = keysOf(words).flatMap((key) => this.#pagesByKey.get(key) ?? []);
      return closestAmong(words, new Set(candidates));
    });
  }
}
