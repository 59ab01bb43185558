// Sends one site's visits to workers. It keeps every pending visit, so nothing is lost if Redis or a worker goes down.

import { setTimeout as sleep } from 'node:timers/promises';
import type { OpenVisitor } from '../crawl/plan.ts';
import type { Connection } from '../fetch/connection.ts';
import { SitetrawlError } from '../model/errors.ts';
import type { RequestStats } from '../model/pace.ts';
import type { FailurePage } from '../model/page.ts';
import { VERSION } from '../model/product.ts';
import type { Reporter } from '../model/result.ts';
import type { Task, Visit } from '../model/visit.ts';
import { type JobQueue, openJobQueue } from './job-queue.ts';
import {
  type Done,
  HEARTBEAT_MS,
  MAX_SILENCE_MS,
  type Question,
  type SiteSetup,
  type ToCoordinator,
  type ToWorker,
} from './protocol.ts';
import {
  connectToRedis,
  type Deferred,
  deferred,
  ignore,
  type QueueAddress,
  type RedisConnection,
} from './redis-connection.ts';
import { type Permit, RemoteThrottle } from './remote-throttle.ts';
import { type Handover, WorkerHealth } from './worker-health.ts';

/** During a longer `Retry-After` the job is taken back, so that the worker can serve another site. */
const MAX_WORKER_WAIT_MS = 500;
/** A worker that is refused a job is kept waiting this long, so that it does not take the same job again at once. */
const REFUSAL_WAIT_MS = 250;
/** A page that crashes its worker must not be sent again for ever. */
const MAX_LOST_WORKERS = 5;
const WORKERS_LOST: FailurePage = {
  kind: 'failure',
  message: `${MAX_LOST_WORKERS} workers in a row went silent on this page`,
  advice: 'Check whether the workers run out of memory.',
  retryable: false,
};

interface PendingVisit extends Handover {
  task: Task;
  cookie?: string;
  result: Deferred<Visit>;
  lostWorkers: number;
}

/** One job for a pending visit. A visit that is sent again gets a new attempt. */
interface Attempt {
  pending: PendingVisit;
  permit?: Permit;
  lastSeenAtMs: number;
  isStarted: boolean;
  worker?: string;
}

class Coordinator {
  readonly #redis: RedisConnection;
  readonly #queue: JobQueue;
  readonly #siteSetup: SiteSetup;
  readonly #throttle: RemoteThrottle;
  readonly #stats: RequestStats;
  readonly #reporter: Reporter;
  readonly #pendingVisits = new Set<PendingVisit>();
  readonly #attempts = new Map<string, Attempt>();
  readonly #timer = setInterval(() => this.#watch(), HEARTBEAT_MS);
  readonly #health: WorkerHealth;
  #ticketCount = 0;
  #isChecking = false;
  #ended: { reason: unknown } | undefined;

  constructor(
    redis: RedisConnection,
    queue: JobQueue,
    siteSetup: SiteSetup,
    throttle: RemoteThrottle,
    stats: RequestStats,
    reporter: Reporter,
  ) {
    this.#redis = redis;
    this.#queue = queue;
    this.#siteSetup = siteSetup;
    this.#throttle = throttle;
    this.#stats = stats;
    this.#reporter = reporter;
    this.#health = new WorkerHealth(reporter);
    redis.onMessage<ToCoordinator>((message) => this.#receive(message));
    // A worker's question may have been lost with the old connection.
    redis.subscriber.on('ready', () => {
      for (const [ticket, { isStarted }] of [...this.#attempts]) if (!isStarted) this.#sendAgain(ticket);
    });
  }

  visit(task: Task, cookie?: string): Promise<Visit> {
    if (this.#ended) return Promise.reject(this.#ended.reason);
    const pending = { task, cookie, result: deferred<Visit>(), lostWorkers: 0 };
    this.#pendingVisits.add(pending);
    this.#send(pending, this.#throttle.lastPermit());
    return pending.result.promise.finally(() => this.#pendingVisits.delete(pending));
  }

  /** Fails every visit, open or yet to come. */
  end(reason: unknown): void {
    this.#ended ??= { reason };
    clearInterval(this.#timer);
    for (const { result } of this.#pendingVisits) result.reject(reason);
  }

  close(): Promise<void> {
    this.end(new Error('the queue was closed'));
    return this.#queue.close([...this.#attempts.keys()]);
  }

  #send(pending: PendingVisit, permit?: Permit): void {
    if (this.#ended) return;
    const coordinatorId = this.#redis.id;
    const ticket = `${coordinatorId}-${this.#ticketCount++}`;
    this.#attempts.set(ticket, { pending, permit, lastSeenAtMs: performance.now(), isStarted: false });
    this.#queue
      .post({ version: VERSION, owner: coordinatorId, ticket, task: pending.task })
      .catch((error) => this.end(error));
  }

  /** Forgets a ticket, so that a worker which still has that job is told to drop it. */
  #withdraw(ticket: string): PendingVisit | undefined {
    const pending = this.#attempts.get(ticket)?.pending;
    this.#attempts.delete(ticket);
    return pending;
  }

  #sendAgain(ticket: string): void {
    const pending = this.#withdraw(ticket);
    if (pending) this.#send(pending);
  }

  #receive(message: ToCoordinator): void {
    switch (message.kind) {
      case 'heartbeat':
        for (const ticket of message.tickets) this.#markAlive(ticket);
        break;
      case 'done':
        this.#stats.requests++;
        this.#stats.bytes += message.visit.bytes ?? 0;
        this.#throttle.noteRetryAfter(message.visit.retryAfterMs);
        void this.#finish(message);
        break;
      case 'handed-back':
        this.#sendAgain(message.ticket);
        break;
      case 'fatal':
        this.end(new SitetrawlError(message.code, message.message));
        break;
      default:
        this.#answer(message)
          .catch(ignore)
          .then((answer) => this.#redis.send(message.worker, { serial: message.serial, answer }));
    }
  }

  async #finish(done: Done): Promise<void> {
    const pending = this.#withdraw(done.ticket);
    if (!pending) return;
    if (this.#health.noteVisit(done, pending) || (await this.#queue.countWorkers().catch(() => 0)) < 2) {
      pending.result.resolve(done.visit);
      return;
    }
    pending.unconfirmed = done;
    this.#send(pending);
  }

  #markAlive(ticket: string): Attempt | undefined {
    const attempt = this.#attempts.get(ticket);
    if (attempt?.worker) this.#health.noteHeard(attempt.worker);
    if (attempt) attempt.lastSeenAtMs = performance.now();
    return attempt;
  }

  async #answer({ kind, ticket, worker }: Question): Promise<ToWorker['answer']> {
    const attempt = this.#markAlive(ticket);
    if (this.#ended) return undefined;
    // A worker shares these two answers among its visits to the site, so they do not depend on the ticket.
    if (kind === 'setup') return this.#siteSetup;
    if (kind === 'permit') {
      await this.#throttle.take();
      this.#stats.requests++;
      return true;
    }
    if (!attempt) return undefined;
    const { pending, permit } = attempt;
    attempt.permit = undefined;
    if (this.#health.refuses(worker, pending)) {
      this.#sendAgain(ticket);
      return sleep(REFUSAL_WAIT_MS, undefined, { ref: false });
    }
    attempt.worker = worker;
    this.#health.noteHeard(worker);
    if (this.#throttle.pauseLeftMs > MAX_WORKER_WAIT_MS) {
      this.#withdraw(ticket);
      this.#throttle.take().then(() => this.#send(pending, this.#throttle.lastPermit()), ignore);
      return undefined;
    }
    await this.#throttle.take(permit);
    attempt.isStarted = true;
    return this.#attempts.has(ticket) && !this.#ended ? { cookie: pending.cookie } : undefined;
  }

  #watch(): void {
    const { commands, subscriber, name } = this.#redis;
    if (commands.status !== 'ready' || subscriber.status !== 'ready') {
      this.#reporter.warn(`The connection to the queue at ${name} was lost. The run waits until it is back.`);
    } else if (!this.#isChecking) {
      this.#isChecking = true;
      this.#check()
        .catch(ignore)
        .finally(() => (this.#isChecking = false));
    }
  }

  async #check(): Promise<void> {
    if (this.#attempts.size > 0 && (await this.#queue.countWorkers()) === 0 && !this.#ended) {
      const advice = 'Start one with "sitetrawl worker --queue URL".';
      this.#reporter.warn(`No worker is on the queue at ${this.#redis.name}, so the run waits for one. ${advice}`);
    }
    const isSilent = ({ lastSeenAtMs }: Attempt): boolean => performance.now() - lastSeenAtMs > MAX_SILENCE_MS;
    for (const [ticket, attempt] of [...this.#attempts]) {
      if (!isSilent(attempt)) continue;
      if (await this.#queue.isWaiting(ticket)) this.#markAlive(ticket);
      // Checked again, as a heartbeat may have come in meanwhile.
      if (!isSilent(attempt)) continue;
      if (attempt.isStarted && ++attempt.pending.lostWorkers >= MAX_LOST_WORKERS)
        this.#withdraw(ticket)?.result.resolve({ page: WORKERS_LOST });
      else this.#sendAgain(ticket);
    }
  }
}

export async function openQueuedVisitor(
  queue: QueueAddress,
  siteSetup: SiteSetup,
  { throttle, stats, signal }: Connection,
  reporter: Reporter,
): Promise<OpenVisitor> {
  const redis = await connectToRedis(queue, signal);
  const coordinator = new Coordinator(
    redis,
    await openJobQueue(redis),
    siteSetup,
    new RemoteThrottle(throttle),
    stats,
    reporter,
  );
  if (signal.aborted) coordinator.end(signal.reason);
  signal.addEventListener('abort', () => coordinator.end(signal.reason), { once: true });
  return { visit: (task, cookie) => coordinator.visit(task, cookie), close: () => coordinator.close() };
}
