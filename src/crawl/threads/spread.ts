import { availableParallelism } from 'node:os';
import type { Visitor } from '../../model/page.ts';
import type { ThreadSetup } from './messages.ts';
import { VisitThread } from './visit-thread.ts';

/** Past this, the main thread's own work on the store is what binds. */
const MAX_THREADS = 3;
/** A thread takes a few tenths of a second to start and warm up, so a small site gets none. */
const PAGES_PER_CHECK = 600;
const BUSY_SHARE = 0.8;

/** Spreads visits over more cores, once the main thread proves to be what holds the crawl back. */
export function spreadOverThreads(visitHere: Visitor, setup: ThreadSetup): { visit: Visitor; close(): Promise<void> } {
  const maxThreads = Math.min(MAX_THREADS, availableParallelism() - 1);
  const threads: VisitThread[] = [];
  let lastCheck = performance.eventLoopUtilization();
  let [pagesParsed, openHere] = [0, 0];

  const addThreadIfBusy = (): void => {
    if (performance.eventLoopUtilization(lastCheck).utilization > BUSY_SHARE) threads.push(new VisitThread(setup));
    lastCheck = performance.eventLoopUtilization();
  };

  return {
    async visit(task, cookie, onDownloaded) {
      // Whichever is slower keeps more visits open, so this balances the load.
      const thread = threads.find(({ isReady, open }) => isReady && open <= openHere * 2);
      const visit = thread && (await thread.visit(task, cookie));
      if (visit) return visit;
      openHere++;
      const own = await visitHere(task, cookie, onDownloaded).finally(() => openHere--);
      // Handing a 304 to a thread costs as much as making it here, so only parsed pages count.
      if (own.links && ++pagesParsed % PAGES_PER_CHECK === 0 && threads.length < maxThreads) addThreadIfBusy();
      return own;
    },
    async close() {
      await Promise.all(threads.map((thread) => thread.close()));
    },
  };
}
