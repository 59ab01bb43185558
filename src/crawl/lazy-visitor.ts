import type { Visitor } from '../model/visit.ts';
import type { OpenVisitor } from './plan.ts';

/** Opens a visitor when it is needed, so that a list of many hosts does not keep a browser running for each. */
export class LazyVisitor {
  readonly #open: () => Promise<OpenVisitor>;
  #opening: Promise<OpenVisitor> | undefined;
  #visitsInFlight = 0;

  constructor(open: () => Promise<OpenVisitor>) {
    this.#open = open;
  }

  readonly visit: Visitor = async (...args) => {
    this.#visitsInFlight++;
    try {
      return await (await this.open()).visit(...args);
    } finally {
      this.#visitsInFlight--;
    }
  };

  open(): Promise<OpenVisitor> {
    this.#opening ??= this.#open();
    return this.#opening;
  }

  async closeIfIdle(): Promise<void> {
    if (this.#visitsInFlight === 0) await this.close();
  }

  async close(): Promise<void> {
    const opening = this.#opening;
    this.#opening = undefined;
    // A failure to open has reached the visit that waited for it.
    const visitor = await opening?.catch(() => undefined);
    await visitor?.close();
  }
}
