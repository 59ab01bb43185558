// What a worker does with a job: get the site's setup, wait for the coordinator's permit, visit, and report.
import { hostname } from 'node:os';
import type { OpenVisitor } from '../crawl/plan.ts';
import { messageOf, SitetrawlError, usageError } from '../model/errors.ts';
import { VERSION } from '../model/product.ts';
import type { Reporter } from '../model/result.ts';
import type { Visit } from '../model/visit.ts';
import { CANCELLED, CoordinatorClient } from './coordinator-client.ts';
import type { SiteSetup, ToCoordinator, VisitJob } from './protocol.ts';
import { type RedisConnection, waitAtMost } from './redis-connection.ts';
import { VisitorCache } from './visitor-cache.ts';

/** Gives a visitor for a site. `waitForPermit` resolves when the site's pace allows a rendered page one more request. */
export type SiteOpener = (site: SiteSetup, waitForPermit: () => Promise<void>) => Promise<OpenVisitor>;

const HAND_BACK_MS = 1000;
const WORKER_NAME = `${hostname()}, process ${process.pid}`;

export class JobHandler {
  readonly #id: string;
  readonly #client: CoordinatorClient;
  readonly #openSite: SiteOpener;
  readonly #reporter: Reporter;
  readonly #visitors = new VisitorCache();
  readonly #activeJobs = new Set<VisitJob>();

  constructor(redis: RedisConnection, openSite: SiteOpener, reporter: Reporter) {
    this.#id = redis.id;
    this.#client = new CoordinatorClient(redis);
    this.#openSite = openSite;
    this.#reporter = reporter;
  }

  async handle(job: VisitJob): Promise<void> {
    this.#activeJobs.add(job);
    const message = await this.#visit(job).then(
      (visit): ToCoordinator => ({
        kind: 'done',
        ticket: job.ticket,
        visit,
        worker: this.#id,
        workerName: WORKER_NAME,
      }),
      (error) => (this.#activeJobs.has(job) ? this.#messageFor(error, job) : undefined),
    );
    // Send no result for a job that was handed back: it failed only because this worker is stopping.
    if (message && this.#activeJobs.has(job)) await this.#client.send(job.owner, message);
    this.#activeJobs.delete(job);
  }

  /** Tells each coordinator which of its jobs are still being worked on. */
  sendHeartbeat(): void {
    const jobs = [...this.#activeJobs];
    for (const coordinator of new Set(jobs.map((job) => job.owner))) {
      const tickets = jobs.filter((job) => job.owner === coordinator).map((job) => job.ticket);
      void this.#client.send(coordinator, { kind: 'heartbeat', tickets });
    }
    void this.#visitors.closeIdle();
  }

  /** Hands back what is unfinished. */
  async close(): Promise<void> {
    const sent = [...this.#activeJobs].map(({ owner: coordinator, ticket }) =>
      this.#client.send(coordinator, { kind: 'handed-back', ticket }),
    );
    this.#activeJobs.clear();
    this.#client.cancel();
    await Promise.all([waitAtMost(HAND_BACK_MS, Promise.all(sent)), this.#visitors.closeAll()]);
  }

  async #visit(job: VisitJob): Promise<Visit> {
    if (job.version !== VERSION) {
      throw usageError(
        `The run is sitetrawl ${job.version} and the worker is ${VERSION}. Install the same version on both.`,
      );
    }
    const open = async (): Promise<OpenVisitor> =>
      this.#openSite(await this.#client.ask('setup', job), async () => {
        await this.#client.ask('permit', job);
      });
    return this.#visitors.use(job.owner, open, async (visit) => {
      const { cookie } = await this.#client.ask('start', job);
      return visit(job.task, cookie);
    });
  }

  #messageFor(error: unknown, { ticket }: VisitJob): ToCoordinator {
    if (error === CANCELLED) return { kind: 'handed-back', ticket };
    this.#reporter.warn(`Refused a run. ${messageOf(error)}`);
    const code = error instanceof SitetrawlError ? error.code : 'failed';
    return { kind: 'fatal', ticket, code, message: `The worker on ${hostname()} cannot go on. ${messageOf(error)}` };
  }
}
