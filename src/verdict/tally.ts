import type { Reason } from '../model/reasons.ts';
import type { LeftOut } from '../model/result.ts';
import type { Verdict } from '../model/verdict.ts';

/** Counts URLs by the reason that they are left out, with the first of each as its example. */
export class ReasonTally {
  total = 0;
  readonly #byReason = new Map<Reason, LeftOut>();

  add(url: string, { reason, evidence }: Verdict): void {
    const group = this.#byReason.get(reason) ?? { reason, count: 0, example: url, evidence };
    this.#byReason.set(reason, group);
    group.count++;
    this.total++;
  }

  get(reason: Reason): LeftOut | undefined {
    return this.#byReason.get(reason);
  }

  /** The largest group first. */
  list(): LeftOut[] {
    return [...this.#byReason.values()].sort((a, b) => b.count - a.count);
  }
}
