import { Worker } from 'node:worker_threads';
import type { Task, Visit } from '../../model/page.ts';
import { type Delivery, decodeVisit, type Order, type ThreadSetup } from './messages.ts';

/** A visit leaves little alive, so a small nursery is as quick as the default, which is four times this. */
const YOUNG_HEAP_MB = 12;

/** A thread that makes visits. */
export class VisitThread {
  /** False while it starts, and after it has died. */
  isReady = false;
  readonly #worker: Worker;
  readonly #pending = new Map<number, (visit: Visit | undefined) => void>();
  #nextId = 0;

  constructor(setup: ThreadSetup) {
    this.#worker = new Worker(new URL('./entry.js', import.meta.url), {
      workerData: setup,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    this.#worker.on('message', (delivery: Delivery) => {
      if (delivery === 'ready') this.isReady = true;
      else this.#settle(delivery[0], decodeVisit(delivery[1]));
    });
    // The thread is only a help: if it fails, its visits go back to the main one.
    this.#worker.on('error', () => {});
    this.#worker.on('exit', () => {
      this.isReady = false;
      for (const id of this.#pending.keys()) this.#settle(id, undefined);
    });
  }

  get open(): number {
    return this.#pending.size;
  }

  /** Gives undefined when the thread died first. */
  visit(task: Task, cookie: string | undefined): Promise<Visit | undefined> {
    const order: Order = { id: this.#nextId++, task, cookie };
    this.#worker.postMessage(order);
    return new Promise((resolve) => this.#pending.set(order.id, resolve));
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }

  #settle(id: number, visit: Visit | undefined): void {
    this.#pending.get(id)?.(visit);
    this.#pending.delete(id);
  }
}
