import type { OpenVisitor } from '../crawl/plan.ts';
import type { Visitor } from '../model/visit.ts';
import { ignore } from './redis-connection.ts';

const MAX_IDLE_MS = 30_000;

interface Entry {
  visitor: Promise<OpenVisitor>;
  users: number;
  usedAtMs: number;
}

/** Keeps a visitor, with its connections to the site, while its run sends jobs. */
export class VisitorCache {
  readonly #entries = new Map<string, Entry>();

  async use<Result>(
    key: string,
    open: () => Promise<OpenVisitor>,
    work: (visit: Visitor) => Promise<Result>,
  ): Promise<Result> {
    const entry = this.#entries.get(key) ?? { visitor: open(), users: 0, usedAtMs: 0 };
    this.#entries.set(key, entry);
    entry.users++;
    try {
      const { visit } = await entry.visitor.catch((error) => {
        this.#entries.delete(key);
        throw error;
      });
      return await work(visit);
    } finally {
      entry.users--;
      entry.usedAtMs = performance.now();
    }
  }

  closeIdle(): Promise<void> {
    return this.#close(({ users, usedAtMs }) => users === 0 && performance.now() - usedAtMs > MAX_IDLE_MS);
  }

  closeAll(): Promise<void> {
    return this.#close(() => true);
  }

  async #close(isDue: (entry: Entry) => boolean): Promise<void> {
    const due = [...this.#entries].filter(([, entry]) => isDue(entry));
    for (const [key] of due) this.#entries.delete(key);
    await Promise.all(due.map(([, { visitor }]) => visitor.then((open) => open.close()).catch(ignore)));
  }
}
