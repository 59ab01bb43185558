import { DAY_MS } from '../model/limits.ts';
import type { Store } from '../store/store.ts';
import { forgetCostlyAnswers } from './doubt/earlier-answers.ts';

/** A run that stopped on its time budget was meant to be carried on, so it stays resumable long enough for a weekly job. */
export const BUDGET_RESUME_MS = 8 * DAY_MS;

/** Ties the store's visits to the run that they belong to. */
export class RunMarker {
  /** True while the store holds answers from an earlier, unfinished run. */
  resumed: boolean;
  /** How often each URL has failed in the runs that `--max-time` stopped. */
  failures: Record<string, number> | undefined;
  /** The last run stopped on its time budget too, and this one came too late to use its work. */
  readonly hasLostWork: boolean;
  readonly #askedTwice: Set<number>;
  #savedAskedTwice: number[] | undefined;
  readonly #store: Store;
  readonly #scope: string;
  #origin: string | undefined;
  #resumeUntilMs: number;

  constructor(store: Store, scope: string) {
    const unfinished = store.get('unfinished');
    const resumable = unfinished?.scope === scope && Date.now() <= unfinished.resumeUntilMs ? unfinished : undefined;
    this.#store = store;
    this.#scope = scope;
    this.resumed = resumable !== undefined;
    this.failures = resumable?.failures;
    this.#origin = resumable?.origin;
    this.#resumeUntilMs = resumable?.resumeUntilMs ?? 0;
    this.hasLostWork = !resumable && unfinished?.scope === scope && unfinished.failures !== undefined;
    this.#savedAskedTwice = resumable?.askedTwice;
    this.#askedTwice = new Set(resumable?.askedTwice);
    if (resumable) store.visits.keepAnswers();
    else store.visits.clear();
  }

  /** Notes the origin at which the seed answered. Answers from another one are of no use, and nor are those that would cost an entry. */
  settleOn(origin: string, seedIds: number[]): void {
    if (this.resumed && this.#origin !== origin) {
      this.#store.visits.keepOnly((id) => seedIds.includes(id));
      this.resumed = false;
    }
    this.#origin = origin;
    if (!this.resumed) return;
    const settled = new Set([...this.#askedTwice, ...seedIds]);
    for (const id of forgetCostlyAnswers(this.#store, settled)) this.#askedTwice.add(id);
  }

  /** Notes progress, which keeps the run resumable for another day. */
  noteWork(stoppedOnBudget = false): void {
    this.#resumeUntilMs = Date.now() + (stoppedOnBudget ? BUDGET_RESUME_MS : DAY_MS);
    if (stoppedOnBudget) this.#savedAskedTwice = [...this.#askedTwice];
  }

  /** Commits the work so far. */
  save(): void {
    this.#store.set('unfinished', {
      scope: this.#scope,
      origin: this.#origin,
      resumeUntilMs: this.#resumeUntilMs,
      failures: this.failures,
      askedTwice: this.#savedAskedTwice,
    });
    this.#store.commit();
  }
}
