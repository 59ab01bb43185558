import { MIB, MINUTE_MS } from '../../model/limits.ts';
import { allHeaders, type Reply } from '../../model/reply.ts';

const MAX_BYTES = 32 * MIB;
const MAX_SCRIPTS = 1000;
/** A long run, or a worker, sees a new release of the site after this long. */
const MAX_AGE_MS = 10 * MINUTE_MS;

function isShareable({ status, headers }: Reply): boolean {
  if (status !== 200 && status !== 301 && status !== 308) return false;
  return !/cookie|referer|\*/i.test(allHeaders(headers, 'vary').join());
}

/** The scripts that one site's pages have used most recently. */
export class ScriptCache {
  readonly #replies = new Map<string, Reply>();
  #bytes = 0;

  get(url: string): Reply | undefined {
    const reply = this.#replies.get(url);
    this.#remove(url);
    if (!reply || Date.now() - reply.receivedAtMs > MAX_AGE_MS) return undefined;
    this.offer(url, reply);
    return reply;
  }

  offer(url: string, reply: Reply): void {
    if (!isShareable(reply)) return;
    this.#remove(url);
    this.#replies.set(url, { ...reply, headers: { ...reply.headers, 'set-cookie': undefined } });
    this.#bytes += reply.body.length;
    for (const oldest of this.#replies.keys()) {
      if (this.#bytes <= MAX_BYTES && this.#replies.size <= MAX_SCRIPTS) break;
      this.#remove(oldest);
    }
  }

  #remove(url: string): void {
    this.#bytes -= this.#replies.get(url)?.body.length ?? 0;
    this.#replies.delete(url);
  }
}
