import { availableParallelism } from 'node:os';
import { MIB } from '../../model/limits.ts';
import type { ParseOptions } from '../../page/parse-reply.ts';
import { ParserThread } from './parser-thread.ts';

/** Past this, the main thread's own work on requests and the store is what binds. */
const MAX_THREADS = 3;
/** A small site is done before a thread has started. */
const BYTES_PER_CHECK = MIB;
const BUSY_SHARE = 0.7;

/** Threads that read replies. One is added whenever reading proves to be what holds the crawl back. */
export class ParserThreads {
  readonly #parseOptions: ParseOptions;
  readonly #maxThreads = Math.min(MAX_THREADS, availableParallelism() - 1);
  readonly #threads: ParserThread[] = [];
  #lastCheck = performance.eventLoopUtilization();
  #bytesSinceCheck = 0;

  constructor(parseOptions: ParseOptions) {
    this.#parseOptions = parseOptions;
  }

  /** The thread that should read a body of this size, or undefined when the caller should. */
  choose(bodyBytes: number): ParserThread | undefined {
    for (const thread of this.#threads) if (thread.isBehind) thread.collect();
    this.#bytesSinceCheck += bodyBytes;
    if (this.#bytesSinceCheck > BYTES_PER_CHECK) this.#growIfBehind();
    // While all are behind, the caller would only wait. This also bounds the bodies that wait in memory.
    const free = this.#threads.filter(({ isReady, isBehind }) => isReady && !isBehind);
    return free.sort((a, b) => a.backlogBytes - b.backlogBytes)[0];
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.close()));
  }

  #growIfBehind(): void {
    const threads = this.#threads;
    const isBehind =
      threads.length === 0
        ? performance.eventLoopUtilization(this.#lastCheck).utilization > BUSY_SHARE
        : threads.every(({ isBehind }) => isBehind);
    if (isBehind && threads.length < this.#maxThreads) threads.push(new ParserThread(this.#parseOptions));
    this.#lastCheck = performance.eventLoopUtilization();
    this.#bytesSinceCheck = 0;
  }
}
