// Lists and calendars that go on past their last item.
import type { UrlFamily } from '../../url/families.ts';

/** This many empty pages, each linked from the one before, end a series. A calendar may have long quiet stretches. */
const EMPTY_IN_A_CHAIN = { list: 25, calendar: 60 };
/** Links that skip ahead make short chains, so this many empty pages in any order end it too. */
const EMPTY_IN_A_ROW = 100;

interface EmptyRun {
  length: number;
  /** The first empty page of the chain. */
  firstId: number;
}

/** All of a site's lists count together, so that a thousand endless ones do not each take the full sample. */
const keyOf = ({ series, shape }: UrlFamily): string => (series?.kind === 'list' ? 'list' : shape);

export class SeriesRuns {
  readonly #runs = new Map<number, EmptyRun>();
  readonly #emptyInARow = new Map<string, number>();

  noteEmpty(id: number, family: UrlFamily, parentId: number): void {
    const before = this.#runs.get(parentId);
    this.#runs.set(id, { length: (before?.length ?? 0) + 1, firstId: before?.firstId ?? id });
    this.#emptyInARow.set(keyOf(family), (this.#emptyInARow.get(keyOf(family)) ?? 0) + 1);
  }

  /** The page before it counts as having items too, as a month does that only links to its days. */
  noteItems(family: UrlFamily, parentId: number, parentFamily: UrlFamily | undefined): void {
    this.#runs.delete(parentId);
    this.#emptyInARow.delete(keyOf(family));
    if (parentFamily) this.#emptyInARow.delete(keyOf(parentFamily));
  }

  /** The first empty page of the chain that leads to a URL, if the series has run out. */
  endOf(family: UrlFamily, parentId: number): number | undefined {
    const run = this.#runs.get(parentId);
    if (!run || !family.series) return undefined;
    const isOver =
      run.length >= EMPTY_IN_A_CHAIN[family.series.kind] ||
      (this.#emptyInARow.get(keyOf(family)) ?? 0) >= EMPTY_IN_A_ROW;
    return isOver ? run.firstId : undefined;
  }
}
