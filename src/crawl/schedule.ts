// Which of the pages that earlier runs stored are due in this one. The others keep their facts and links unasked.

import { directiveFor } from '../model/directive.ts';
import { DAY_MS } from '../model/limits.ts';
import type { Page } from '../model/page.ts';
import { ROBOTS_TOKEN } from '../model/product.ts';
import type { StoredPage, StoredPages } from '../store/stored-pages.ts';

/** With fewer URLs that are never listed, asking for them all costs too little to matter. */
const MIN_NEVER_LISTED = 100;
const RUNS_TO_CHECK_NEVER_LISTED = 7;
/** With `--spread`, a page that changed within this time is checked in every run. */
const CHANGED_LATELY_MS = 3.5 * DAY_MS;
/** A page that is the nearest way to this many others is a hub. Those with fewer are, up to a share of the site. */
const HUB_CHILDREN = 10;
const HUB_SHARE = 0.04;
const MIN_HUBS = 50;

const NOT_DUE = { neverListed: 1, quiet: 2 };

export interface SchedulePlan {
  /** How many runs have been accepted, which decides whose turn it is. */
  runNumber: number;
  /** A quiet page is checked once in this many runs. */
  spread: number;
  nowMs: number;
}

/** Whether a page's own facts leave it out of the sitemap, whatever other pages hold. */
function isUnlistable(page: Page, nowMs: number): boolean {
  if (page.kind !== 'document') return true;
  const isNoindex = directiveFor(page.directives, 'noindex', ROBOTS_TOKEN, nowMs) !== undefined;
  return isNoindex || page.canonical !== undefined || page.errorTitle !== undefined;
}

/** The pages on the shortest way to a listed page, and how many pages each is the nearest way to. */
function findWays(stored: StoredPages, size: number): { leadsToListed: Uint8Array; children: Uint32Array } {
  const parents = new Uint32Array(size);
  const children = new Uint32Array(size);
  const leadsToListed = new Uint8Array(size);
  const listed: number[] = [];
  for (const { id, parent, isListed } of stored.parents()) {
    parents[id] = parent;
    if (isListed) listed.push(id);
  }
  for (const id of listed) {
    let step = parents[id] ?? 0;
    children[step] = (children[step] ?? 0) + 1;
    for (; step !== 0 && !leadsToListed[step]; step = parents[step] ?? 0) leadsToListed[step] = 1;
  }
  children[0] = 0;
  return { leadsToListed, children };
}

function findHubs(children: Uint32Array, listedCount: number): Set<number> {
  const parents = [...children.keys()].filter((id) => children[id] !== 0);
  parents.sort((a, b) => (children[b] as number) - (children[a] as number) || a - b);
  const limit = Math.max(MIN_HUBS, listedCount * HUB_SHARE);
  return new Set(parents.filter((id, rank) => rank < limit || (children[id] as number) >= HUB_CHILDREN));
}

export class Schedule {
  readonly #notDue: Uint8Array;
  /** The never-listed pages that are due, and whose own facts left them out. */
  readonly #sample = new Set<number>();

  /** Without `plan`, every page is due. */
  constructor(stored: StoredPages, size: number, plan?: SchedulePlan) {
    this.#notDue = new Uint8Array(plan ? size : 0);
    if (!plan) return;
    const { listed, unlisted } = stored.counts();
    if (unlisted <= MIN_NEVER_LISTED && plan.spread === 1) return;
    const { leadsToListed, children } = findWays(stored, size);
    if (unlisted > MIN_NEVER_LISTED) this.#planNeverListed(stored.unlisted(), leadsToListed, plan);
    if (plan.spread > 1) this.#planQuiet(stored, findHubs(children, listed), plan);
  }

  isDue(id: number): boolean {
    return !this.#notDue[id];
  }

  /** Makes a page due, and says whether it was not. */
  makeDue(id: number): boolean {
    if (this.isDue(id)) return false;
    this.#notDue[id] = 0;
    return true;
  }

  /** Once a never-listed page turns out listable, the site may have opened them all. Gives the ids that fall due. */
  noteAnswer(id: number, page: Page, nowMs: number): number[] {
    if (!this.#sample.has(id) || isUnlistable(page, nowMs)) return [];
    this.#sample.clear();
    return [...this.#notDue.keys()].filter((each) => this.#notDue[each] === NOT_DUE.neverListed && this.makeDue(each));
  }

  #planNeverListed(
    unlisted: Iterable<StoredPage>,
    leadsToListed: Uint8Array,
    { runNumber, nowMs }: SchedulePlan,
  ): void {
    const neverListed: { id: number; byOwnFacts: boolean }[] = [];
    for (const { id, page, reason, content } of unlisted) {
      const byOwnFacts = isUnlistable(page, nowMs);
      // A duplicate or a soft 404 is known only by comparing it with another page as that is today.
      if ((!byOwnFacts && reason !== 'excluded') || reason === 'not-checked') continue;
      if (!content?.wasListed && !leadsToListed[id]) neverListed.push({ id, byOwnFacts });
    }
    if (neverListed.length <= MIN_NEVER_LISTED) return;
    for (const { id, byOwnFacts } of neverListed) {
      if (!isTurnOf(id, runNumber, RUNS_TO_CHECK_NEVER_LISTED)) this.#notDue[id] = NOT_DUE.neverListed;
      else if (byOwnFacts) this.#sample.add(id);
    }
  }

  #planQuiet(stored: StoredPages, hubs: Set<number>, { runNumber, spread, nowMs }: SchedulePlan): void {
    const alwaysDue = new Set([...hubs, ...stored.originals(), ...stored.parentsOfAdded(4 * spread)]);
    for (const { id, lastChangeMs } of stored.listed()) {
      const isQuiet = lastChangeMs === undefined || nowMs - lastChangeMs > CHANGED_LATELY_MS;
      if (isQuiet && !alwaysDue.has(id) && !isTurnOf(id, runNumber, spread)) this.#notDue[id] = NOT_DUE.quiet;
    }
  }
}

/** Ids follow the order of links, in which kinds of page repeat. They are mixed, so that each run samples every kind. */
const isTurnOf = (id: number, runNumber: number, runs: number): boolean =>
  (Math.floor(((Math.imul(id, 0x9e3779b1) >>> 0) / 2 ** 32) * runs) + runNumber) % runs === 0;
