// Tells a worker that cannot reach the site from a site that does not answer, by what another worker gets.
import { describeFailure, isUnchecked } from '../model/answers.ts';
import type { Reporter } from '../model/result.ts';
import type { Visit } from '../model/visit.ts';
import { type Done, MAX_SILENCE_MS } from './protocol.ts';

/** A worker that has been getting answers is believed for this many failures in a row. */
const FAILURES_BELIEVED = 1;
const MISSES_TO_SET_ASIDE = 3;
/** A firewall refuses one address with these, and a proxy its client. */
const REFUSALS = new Set([403, 407]);

/** Whether the cause may lie on the way from one worker to the site. */
const mayBeWorkersFault = ({ page }: Visit): boolean =>
  page.kind === 'failure' || (page.kind === 'http-error' && REFUSALS.has(page.status));

interface Health {
  failuresInRow: number;
  /** How many of those pages another worker then got. */
  misses: number;
  heardAtMs: number;
}

const isSetAside = ({ misses }: Health): boolean => misses >= MISSES_TO_SET_ASIDE;

/** What is noted of one visit on its way from worker to worker. */
export interface Handover {
  /** A failure that is held back until another worker has tried. */
  unconfirmed?: Done;
  /** Since when it has been kept from a worker that is not trusted with it. */
  refusedSinceMs?: number;
}

export class WorkerHealth {
  readonly #workers = new Map<string, Health>();
  readonly #reporter: Reporter;

  constructor(reporter: Reporter) {
    this.#reporter = reporter;
  }

  noteHeard(worker: string): void {
    this.#of(worker).heardAtMs = performance.now();
  }

  /** Gives false when the visit failed, and another worker should try before that is believed. */
  noteVisit({ worker, visit }: Done, { unconfirmed }: Handover): boolean {
    const health = this.#of(worker);
    if (mayBeWorkersFault(visit)) return ++health.failuresInRow <= FAILURES_BELIEVED || unconfirmed !== undefined;
    health.failuresInRow = 0;
    health.misses = 0;
    if (unconfirmed && unconfirmed.worker !== worker) this.#noteMiss(unconfirmed);
    return true;
  }

  /** Any worker is better than none, so one is refused a visit only while another may take it. */
  refuses(worker: string, handover: Handover): boolean {
    const health = this.#of(worker);
    if (!isSetAside(health) && handover.unconfirmed?.worker !== worker) return false;
    const sinceMs = performance.now() - MAX_SILENCE_MS;
    const isAble = (other: Health): boolean => other !== health && other.heardAtMs > sinceMs && !isSetAside(other);
    handover.refusedSinceMs ??= performance.now();
    if (handover.refusedSinceMs > sinceMs || [...this.#workers.values()].some(isAble)) return true;
    health.misses = 0;
    return false;
  }

  #noteMiss({ worker, workerName, visit: { page } }: Done): void {
    if (++this.#of(worker).misses !== MISSES_TO_SET_ASIDE) return;
    const cause = isUnchecked(page) ? ` (${describeFailure(page)})` : '';
    this.#reporter.warn(
      `The worker on ${workerName}, cannot reach the site${cause} while others can, so it is set aside for this run. Check its network and proxy.`,
    );
  }

  #of(worker: string): Health {
    const health = this.#workers.get(worker) ?? {
      failuresInRow: FAILURES_BELIEVED,
      misses: 0,
      heardAtMs: Number.NEGATIVE_INFINITY,
    };
    this.#workers.set(worker, health);
    return health;
  }
}
