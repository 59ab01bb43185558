// Which changes are noise, by the evidence of the whole site. It needs no words, so it works in any language.

import { sumOfHashes } from '../../model/blocks.ts';
import type { Counters } from '../../model/record.ts';
import { changedFigures, clockKeysOf, FIGURE, type Restless, type Revision } from '../../model/revision.ts';
import { pagesThatAreMost, type TemplateTest } from '../template.ts';

const MIN_PAGES = 5;
/** Of the pages that have such a figure. An editor changes fewer at once. */
const MIN_SHARE = 1 / 3;
/** When this many items of one list change only in their numbers, those are a column of counters. */
const MIN_ITEMS = 3;
const MAX_KEYS = 100_000;
const MAX_REMEMBERED = 500;

export const TARGETS = ['pictures', 'links'] as const;
export type Targets = (typeof TARGETS)[number];

export interface RevisionChange {
  id?: number;
  before: Revision;
  after: Revision;
}

export const isMost = (count: number, total: number): boolean => count >= MIN_PAGES && count > total / 2;

function countOnce(counts: Map<number, number>, keys: Iterable<number>): void {
  for (const key of keys) if (counts.size < MAX_KEYS || counts.has(key)) counts.set(key, (counts.get(key) ?? 0) + 1);
}

function columnsIn({ before, after }: RevisionChange, changed: Map<number, number>): number[] {
  const itemsOf = ({ figures }: Revision, key: number): number =>
    figures.filter((figure) => figure.key === key && figure.kind === FIGURE.item).length;
  return [...changed].flatMap(([key, count]) =>
    count >= MIN_ITEMS && itemsOf(after, key) > 0 && itemsOf(before, key) === itemsOf(after, key) ? key : [],
  );
}

/** Takes in each listed page's two versions, and then says what to disregard in a change. */
export class NoiseFinder {
  readonly #isTemplate: TemplateTest;
  readonly #remembered: Counters;
  readonly #restlessPages: Set<number>;
  readonly #pagesChanged = new Map<number, number>();
  readonly #pagesWithKey = new Map<number, number>();
  readonly #columns = new Set<number>();
  readonly #targets = { pictures: { pages: 0, changed: 0 }, links: { pages: 0, changed: 0 } };
  readonly #counterKeys: Set<number>;
  #readShare = 1;

  constructor(isTemplate: TemplateTest, remembered?: Counters, restless?: Restless) {
    this.#isTemplate = isTemplate;
    this.#remembered = remembered ?? { known: [], suspected: [] };
    this.#restlessPages = new Set(restless?.pages);
    this.#counterKeys = new Set([...this.#remembered.known, ...(restless?.figures ?? [])]);
  }

  addChanged(change: RevisionChange): void {
    const changed = changedFigures(change.before, change.after);
    // A figure that comes or goes has not counted anything. It is a new theme's, or an edit.
    const isInBoth = (key: number): boolean =>
      [change.before, change.after].every(({ figures }) => figures.some((figure) => figure.key === key));
    countOnce(this.#pagesChanged, [...changed.keys()].filter(isInBoth));
    if (sumOfHashes(change.before.blocks) === sumOfHashes(change.after.blocks))
      for (const key of columnsIn(change, changed)) this.#columns.add(key);
    for (const part of TARGETS) {
      const [before, after] = [change.before, change.after].map((revision) => this.#ownSum(revision, part));
      if (before !== after) this.#targets[part].changed++;
    }
  }

  /** Only then are the unchanged pages worth reading, for `addAny`. */
  get hasManyChanges(): boolean {
    const counts = [...this.#pagesChanged.values(), ...TARGETS.map((part) => this.#targets[part].changed)];
    return counts.some((count) => count >= MIN_ITEMS);
  }

  /** Takes in every page, once `addChanged` has had those that changed. */
  addAny({ before, after }: RevisionChange): void {
    const keys = [...before.figures, ...after.figures].map(({ key }) => key);
    countOnce(this.#pagesWithKey, new Set(keys.filter((key) => this.#pagesChanged.has(key))));
    for (const part of TARGETS)
      if (this.#ownSum(before, part) !== 0 || this.#ownSum(after, part) !== 0) this.#targets[part].pages++;
  }

  /** `checked` of the `listed` pages gave this run an answer. Gives what the next run should remember. */
  finish(checked: number, listed: number): Counters | undefined {
    this.#readShare = checked / listed;
    const minPages = Math.min(MIN_PAGES, pagesThatAreMost(checked));
    const widespread = [...this.#pagesChanged].flatMap(([key, count]) =>
      count >= Math.max(minPages, (this.#pagesWithKey.get(key) ?? 0) * this.#readShare * MIN_SHARE) ? key : [],
    );
    const seen = [...new Set([...widespread, ...this.#columns])].filter((key) => !this.#counterKeys.has(key));
    const wasSuspected = (key: number): boolean => this.#remembered.suspected.includes(key);
    const known = [...this.#counterKeys, ...seen.filter(wasSuspected)].slice(-MAX_REMEMBERED);
    const suspected = [...new Set([...this.#remembered.suspected, ...seen])]
      .filter((key) => !known.includes(key))
      .slice(-MAX_REMEMBERED);
    for (const key of widespread) this.#counterKeys.add(key);
    return known.length + suspected.length > 0 ? { known, suspected } : undefined;
  }

  /** A function that says whether the figures with a key are noise on this page. */
  figuresIn(change: RevisionChange): (key: number) => boolean {
    // "2 hours ago" may turn into anything, and at last into a date. A date that turns into it is news.
    const own = [...clockKeysOf(change.before), ...columnsIn(change, changedFigures(change.before, change.after))];
    return (key) => this.#counterKeys.has(key) || own.includes(key);
  }

  /** When most pages' pictures or links change at once, the files have moved or the template makes them. */
  areNoise(part: Targets, { id }: RevisionChange): boolean {
    const { pages, changed } = this.#targets[part];
    return isMost(changed, pages * this.#readShare) || (id !== undefined && this.#restlessPages.has(id));
  }

  #ownSum(revision: Revision, part: Targets): number {
    return sumOfHashes(revision[part].filter((hash) => !this.#isTemplate(hash)));
  }
}
