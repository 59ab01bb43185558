import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { MIB } from '../../model/limits.ts';
import type { PageUrl } from '../../model/page.ts';
import type { Reply } from '../../model/reply.ts';
import type { Visit } from '../../model/visit.ts';
import type { ParseOptions } from '../../page/parse-reply.ts';
import { type ParseJob, packJobs, READY, type ThreadData, unpackVisits } from './messages.ts';

/** Reading leaves little alive, so a small nursery is as quick as the default, which is four times this. */
const YOUNG_HEAP_MB = 12;
/** A thread with this much to read is behind. */
const BACKLOG_BYTES = 8 * MIB;
const BACKLOG_PAGES = 64;

/** A batch is answered as a whole. With all open pages in one, as from a folder, the threads would take turns. */
const MAX_BATCH = 16;

interface Pending {
  bodyBytes: number;
  settle(visit: Visit): void;
}

/** A thread that reads replies, in the order given. */
export class ParserThread {
  /** False while it starts, and after it has died. */
  isReady = false;
  backlogBytes = 0;
  readonly #worker: Worker;
  /** Unlike the worker's own port, this one can be read between turns of the event loop. */
  readonly #port: MessagePort;
  readonly #pending: Pending[] = [];
  readonly #unsent: ParseJob[] = [];

  constructor(parseOptions: ParseOptions) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    this.#worker = new Worker(new URL('./entry.js', import.meta.url), {
      workerData: { parseOptions, port: port2 } satisfies ThreadData,
      transferList: [port2],
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    this.#port.on('message', (message: string) => this.#receive(message));
    // The thread is only a help: if it fails, the crawl goes on without it.
    this.#worker.on('error', () => {});
    this.#worker.on('exit', () => {
      this.collect();
      this.#port.close();
      this.isReady = false;
      while (this.#pending.length > 0)
        this.#settleNext({ page: { kind: 'failure', message: 'the thread that read it failed', retryable: true } });
    });
  }

  get isBehind(): boolean {
    return this.backlogBytes > BACKLOG_BYTES || this.#pending.length > BACKLOG_PAGES;
  }

  /** Takes the reply's body over. If the thread dies first, the visit is a failure that is worth a retry. */
  read(url: PageUrl, reply: Reply): Promise<Visit> {
    const bodyBytes = reply.body.length;
    this.backlogBytes += bodyBytes;
    const waiting = this.#unsent.push([url, reply]);
    if (waiting === MAX_BATCH) this.#send();
    else if (waiting === 1) setImmediate(() => this.#send());
    return new Promise((settle) => this.#pending.push({ bodyBytes, settle }));
  }

  /** Takes in what the thread has finished, without waiting for the event loop. */
  collect(): void {
    for (let next = receiveMessageOnPort(this.#port); next; next = receiveMessageOnPort(this.#port))
      this.#receive(next.message);
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }

  #send(): void {
    if (this.#unsent.length === 0) return;
    const jobs = packJobs(this.#unsent.splice(0));
    this.#port.postMessage(jobs, jobs.bodies);
  }

  #receive(message: string): void {
    if (message === READY) this.isReady = true;
    else for (const visit of unpackVisits(message)) this.#settleNext(visit);
  }

  #settleNext(visit: Visit): void {
    const pending = this.#pending.shift();
    this.backlogBytes -= pending?.bodyBytes ?? 0;
    pending?.settle(visit);
  }
}
