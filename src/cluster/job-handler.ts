// What a worker does with a job: learn the site, wait for the owner's word, visit, and report.
import { hostname } from 'node:os';
import type { OpenVisitor } from '../crawl/plan.ts';
import { messageOf, SitetrawlError, usageError } from '../model/errors.ts';
import type { Visit } from '../model/page.ts';
import { VERSION } from '../model/product.ts';
import type { Reporter } from '../model/result.ts';
import { CALLED_OFF, CoordinatorClient } from './coordinator-client.ts';
import { atMost, type Link } from './link.ts';
import type { SiteBrief, ToOwner, VisitJob } from './protocol.ts';
import { VisitorCache } from './visitor-cache.ts';

/** Gives a visitor for a site. `waitTurn` resolves when the site's pace allows a rendered page one more request. */
export type SiteOpener = (brief: SiteBrief, waitTurn: () => Promise<void>) => Promise<OpenVisitor>;

const HAND_BACK_MS = 1000;

export class JobHandler {
  readonly #line: CoordinatorClient;
  readonly #openSite: SiteOpener;
  readonly #reporter: Reporter;
  readonly #visitors = new VisitorCache();
  readonly #held = new Set<VisitJob>();

  constructor(link: Link, openSite: SiteOpener, reporter: Reporter) {
    this.#line = new CoordinatorClient(link);
    this.#openSite = openSite;
    this.#reporter = reporter;
  }

  async handle(job: VisitJob): Promise<void> {
    this.#held.add(job);
    const message = await this.#visit(job).then(
      (visit): ToOwner => ({ kind: 'done', ticket: job.ticket, visit }),
      (error) => (this.#held.has(job) ? this.#messageFor(error, job) : undefined),
    );
    // A job that was handed back is no longer held, and what came of it tells of our stop, not of the site.
    if (message && this.#held.has(job)) await this.#line.tell(job.owner, message);
    this.#held.delete(job);
  }

  /** Tells each owner which of its jobs are still in hand. */
  beat(): void {
    const held = [...this.#held];
    for (const owner of new Set(held.map((job) => job.owner))) {
      const tickets = held.filter((job) => job.owner === owner).map((job) => job.ticket);
      void this.#line.tell(owner, { kind: 'holding', tickets });
    }
    void this.#visitors.closeIdle();
  }

  /** Hands back what is unfinished. */
  async close(): Promise<void> {
    const told = [...this.#held].map(({ owner, ticket }) => this.#line.tell(owner, { kind: 'handed-back', ticket }));
    this.#held.clear();
    this.#line.callOff();
    await Promise.all([atMost(HAND_BACK_MS, Promise.all(told)), this.#visitors.closeAll()]);
  }

  async #visit(job: VisitJob): Promise<Visit> {
    if (job.version !== VERSION) {
      throw usageError(
        `The run is sitetrawl ${job.version} and the worker is ${VERSION}. Install the same version on both.`,
      );
    }
    const open = async (): Promise<OpenVisitor> =>
      this.#openSite(await this.#line.ask('brief', job), async () => {
        await this.#line.ask('turn', job);
      });
    return this.#visitors.use(job.owner, open, async (visit) => {
      const { cookie } = await this.#line.ask('start', job);
      return visit(job.task, cookie);
    });
  }

  #messageFor(error: unknown, { ticket }: VisitJob): ToOwner {
    if (error === CALLED_OFF) return { kind: 'handed-back', ticket };
    this.#reporter.warn(`Refused a run. ${messageOf(error)}`);
    const code = error instanceof SitetrawlError ? error.code : 'failed';
    return { kind: 'fatal', ticket, code, message: `The worker on ${hostname()} cannot go on. ${messageOf(error)}` };
  }
}
