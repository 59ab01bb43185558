// A worker's line to the owners of its jobs.
import { type Deferred, deferred, type Link } from './link.ts';
import type { Answers, ToOwner, ToWorker, VisitJob } from './protocol.ts';

/** The owner has gone, cannot be reached, or no longer wants the job done. */
export const CALLED_OFF = new Error('the visit was called off');

export class CoordinatorClient {
  readonly #link: Link;
  readonly #open = new Map<number, { owner: string; answer: Deferred<ToWorker['answer']> }>();
  #serial = 0;

  constructor(link: Link) {
    this.#link = link;
    link.onMessage<ToWorker>(({ serial, answer }) => this.#open.get(serial)?.answer.resolve(answer));
    // Answers that were sent while the connection was down are lost.
    for (const event of ['close', 'ready']) link.subscriber.on(event, () => this.callOff());
  }

  async tell(owner: string, message: ToOwner): Promise<void> {
    if (!(await this.#link.send(owner, message))) this.callOff(owner);
  }

  /** Rejects with `CALLED_OFF` when there is no answer to be had. */
  async ask<Kind extends keyof Answers>(kind: Kind, { owner, ticket }: VisitJob): Promise<Answers[Kind]> {
    const serial = this.#serial++;
    const answer = deferred<ToWorker['answer']>();
    this.#open.set(serial, { owner, answer });
    void this.tell(owner, { kind, ticket, serial, worker: this.#link.id });
    const given = await answer.promise;
    this.#open.delete(serial);
    if (given === undefined) throw CALLED_OFF;
    return given as Answers[Kind];
  }

  /** Stops waiting for the answers of one owner, or of all. */
  callOff(owner?: string): void {
    for (const question of this.#open.values())
      if (owner === undefined || question.owner === owner) question.answer.resolve(undefined);
  }
}
