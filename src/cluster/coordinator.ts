// Sends one site's visits to workers. It remembers every open visit, so Redis and the workers may forget theirs.

import type { OpenVisitor } from '../crawl/plan.ts';
import type { Connection } from '../fetch/connection.ts';
import { SitetrawlError } from '../model/errors.ts';
import type { FailurePage, Task, Visit } from '../model/page.ts';
import { VERSION } from '../model/product.ts';
import type { Reporter } from '../model/result.ts';
import { type JobQueue, openJobBoard } from './job-queue.ts';
import { type Deferred, deferred, ignore, type Link, openLink } from './link.ts';
import { HEARTBEAT_MS, type Question, type SiteBrief, type ToOwner, type ToWorker } from './protocol.ts';
import { RemoteThrottle, type Turn } from './remote-throttle.ts';

const MAX_SILENCE_MS = 4 * HEARTBEAT_MS;
/** Through a longer `Retry-After`, a worker's slot is better used for another site. */
const MAX_HELD_PAUSE_MS = 500;
/** A page that takes its worker down must not go round for ever. */
const MAX_LOSSES = 5;
const LOST: FailurePage = {
  kind: 'failure',
  message: `${MAX_LOSSES} workers in a row went silent on this page`,
  advice: 'Check whether the workers run out of memory.',
  retryable: false,
};

interface Errand {
  task: Task;
  cookie?: string;
  result: Deferred<Visit>;
  losses: number;
}

/** One sending of an errand. */
interface Attempt {
  errand: Errand;
  turn?: Turn;
  heardAtMs: number;
  isStarted: boolean;
}

class Owner {
  readonly #link: Link;
  readonly #board: JobQueue;
  readonly #brief: SiteBrief;
  readonly #turns: RemoteThrottle;
  readonly #reporter: Reporter;
  readonly #errands = new Set<Errand>();
  readonly #attempts = new Map<string, Attempt>();
  readonly #timer = setInterval(() => this.#watch(), HEARTBEAT_MS);
  #tickets = 0;
  #isChecking = false;
  #ended: { reason: unknown } | undefined;

  constructor(link: Link, board: JobQueue, brief: SiteBrief, turns: RemoteThrottle, reporter: Reporter) {
    this.#link = link;
    this.#board = board;
    this.#brief = brief;
    this.#turns = turns;
    this.#reporter = reporter;
    link.onMessage<ToOwner>((message) => this.#receive(message));
    // A worker's question may have been lost with the old connection.
    link.subscriber.on('ready', () => {
      for (const [ticket, { isStarted }] of [...this.#attempts]) if (!isStarted) this.#sendAgain(ticket);
    });
  }

  visit(task: Task, cookie?: string): Promise<Visit> {
    if (this.#ended) return Promise.reject(this.#ended.reason);
    const errand = { task, cookie, result: deferred<Visit>(), losses: 0 };
    this.#errands.add(errand);
    this.#send(errand, this.#turns.justGiven());
    return errand.result.promise.finally(() => this.#errands.delete(errand));
  }

  /** Fails every visit, open or yet to come. */
  end(reason: unknown): void {
    this.#ended ??= { reason };
    clearInterval(this.#timer);
    for (const { result } of this.#errands) result.reject(reason);
  }

  close(): Promise<void> {
    this.end(new Error('the queue was closed'));
    return this.#board.close([...this.#attempts.keys()]);
  }

  #send(errand: Errand, turn?: Turn): void {
    if (this.#ended) return;
    const owner = this.#link.id;
    const ticket = `${owner}-${this.#tickets++}`;
    this.#attempts.set(ticket, { errand, turn, heardAtMs: performance.now(), isStarted: false });
    this.#board.post({ version: VERSION, owner, ticket, task: errand.task }).catch((error) => this.end(error));
  }

  /** Forgets a ticket, which turns away any worker that still comes with it. */
  #withdraw(ticket: string): Errand | undefined {
    const errand = this.#attempts.get(ticket)?.errand;
    this.#attempts.delete(ticket);
    return errand;
  }

  #sendAgain(ticket: string): void {
    const errand = this.#withdraw(ticket);
    if (errand) this.#send(errand);
  }

  #receive(message: ToOwner): void {
    switch (message.kind) {
      case 'holding':
        for (const ticket of message.tickets) this.#hear(ticket);
        break;
      case 'done':
        this.#turns.noteRetryAfter(message.visit.retryAfterMs);
        this.#withdraw(message.ticket)?.result.resolve(message.visit);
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
          .then((answer) => this.#link.send(message.worker, { serial: message.serial, answer }));
    }
  }

  #hear(ticket: string): Attempt | undefined {
    const attempt = this.#attempts.get(ticket);
    if (attempt) attempt.heardAtMs = performance.now();
    return attempt;
  }

  async #answer({ kind, ticket }: Question): Promise<ToWorker['answer']> {
    const attempt = this.#hear(ticket);
    if (this.#ended) return undefined;
    // These two serve all of a worker's visits to the site, so they outlast the ticket.
    if (kind === 'brief') return this.#brief;
    if (kind === 'turn') return this.#turns.take().then(() => true);
    if (!attempt) return undefined;
    const { errand, turn } = attempt;
    attempt.turn = undefined;
    if (this.#turns.pauseLeftMs > MAX_HELD_PAUSE_MS) {
      this.#withdraw(ticket);
      this.#turns.take().then(() => this.#send(errand, this.#turns.justGiven()), ignore);
      return undefined;
    }
    await this.#turns.take(turn);
    attempt.isStarted = true;
    return this.#attempts.has(ticket) && !this.#ended ? { cookie: errand.cookie } : undefined;
  }

  #watch(): void {
    const { commands, subscriber, name } = this.#link;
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
    if (this.#attempts.size > 0 && !(await this.#board.hasWorkers()) && !this.#ended) {
      const advice = 'Start one with "sitetrawl worker --queue URL".';
      this.#reporter.warn(`No worker is on the queue at ${this.#link.name}, so the run waits for one. ${advice}`);
    }
    const isSilent = ({ heardAtMs }: Attempt): boolean => performance.now() - heardAtMs > MAX_SILENCE_MS;
    for (const [ticket, attempt] of [...this.#attempts]) {
      if (!isSilent(attempt)) continue;
      if (await this.#board.isWaiting(ticket)) this.#hear(ticket);
      // Asked again, as a heartbeat may have come in meanwhile.
      if (!isSilent(attempt)) continue;
      if (attempt.isStarted && ++attempt.errand.losses >= MAX_LOSSES)
        this.#withdraw(ticket)?.result.resolve({ page: LOST });
      else this.#sendAgain(ticket);
    }
  }
}

export async function openQueuedVisitor(
  queueUrl: string,
  brief: SiteBrief,
  { throttle, signal }: Connection,
  reporter: Reporter,
): Promise<OpenVisitor> {
  const link = await openLink(queueUrl, signal);
  const owner = new Owner(link, await openJobBoard(link), brief, new RemoteThrottle(throttle), reporter);
  if (signal.aborted) owner.end(signal.reason);
  signal.addEventListener('abort', () => owner.end(signal.reason), { once: true });
  return { visit: (task, cookie) => owner.visit(task, cookie), close: () => owner.close() };
}
