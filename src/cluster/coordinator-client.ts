// Sends a worker's questions and results to the coordinators of its jobs.

import type { Answers, ToCoordinator, ToWorker, VisitJob } from './protocol.ts';
import { type Deferred, deferred, type RedisConnection } from './redis-connection.ts';

/** The coordinator has gone, cannot be reached, or no longer wants the job done. */
export const CANCELLED = new Error('the visit was cancelled');

export class CoordinatorClient {
  readonly #redis: RedisConnection;
  readonly #pending = new Map<number, { coordinator: string; answer: Deferred<ToWorker['answer']> }>();
  #serial = 0;

  constructor(redis: RedisConnection) {
    this.#redis = redis;
    redis.onMessage<ToWorker>(({ serial, answer }) => this.#pending.get(serial)?.answer.resolve(answer));
    // Answers that were sent while the connection was down are lost.
    for (const event of ['close', 'ready']) redis.subscriber.on(event, () => this.cancel());
  }

  async send(coordinator: string, message: ToCoordinator): Promise<void> {
    if (!(await this.#redis.send(coordinator, message))) this.cancel(coordinator);
  }

  /** Rejects with `CANCELLED` when no answer will come. */
  async ask<Kind extends keyof Answers>(kind: Kind, { owner: coordinator, ticket }: VisitJob): Promise<Answers[Kind]> {
    const serial = this.#serial++;
    const answer = deferred<ToWorker['answer']>();
    this.#pending.set(serial, { coordinator, answer });
    void this.send(coordinator, { kind, ticket, serial, worker: this.#redis.id });
    const given = await answer.promise;
    this.#pending.delete(serial);
    if (given === undefined) throw CANCELLED;
    return given as Answers[Kind];
  }

  /** Stops waiting for the answers of one coordinator, or of all. */
  cancel(coordinator?: string): void {
    for (const question of this.#pending.values())
      if (coordinator === undefined || question.coordinator === coordinator) question.answer.resolve(undefined);
  }
}
