import { MAX_REDIRECTS } from '../model/limits.ts';
import type { PageUrl } from '../model/page.ts';

interface Hop {
  target: PageUrl;
  cookies: string[];
  /** The cookies that the request carried. */
  sent: string;
  repeats: number;
}

const MAX_HOPS_KEPT = 5000;
const MAX_COOKIES = 20;
/** A site that sets a new cookie with every redirect would otherwise be asked for ever. */
const MAX_REPEATS = 2;

/** Two lists of `name=value` pairs as one, in which the later value of a name wins. */
export function mergeCookies(earlier: string[], later: string[]): string[] {
  const byName = new Map([...earlier, ...later].map((pair) => [pair.split('=', 1)[0], pair]));
  return [...byName.values()].slice(-MAX_COOKIES);
}

/**
 * Keeps a cookie only when a redirect cannot be passed without it: the redirect comes back to where it
 * began, or its target refuses us. A language switch does neither, and so cannot change the crawl.
 */
export class CookieGate {
  /** The `Cookie` header to send, which is empty for most sites. */
  header = '';
  #kept: string[] = [];
  readonly #hops = new Map<PageUrl, Hop>();

  /** Notes a redirect. If it completes a loop that cookies may break, gives the URLs to request again. */
  noteRedirect(url: PageUrl, target: PageUrl, cookies: string[], sent: string): PageUrl[] {
    if (this.#hops.size === MAX_HOPS_KEPT) this.#hops.clear();
    const hop = { target, cookies, sent, repeats: this.#hops.get(url)?.repeats ?? 0 };
    this.#hops.set(url, hop);
    if (hop.repeats >= MAX_REPEATS) return [];
    const loop = this.#loopThrough(url);
    if (loop.size > 0) this.keep([...loop.values()].flatMap((each) => each.cookies));
    // Also retry the pages that redirect into this loop, and a request that was sent before the cookie was kept.
    const affected =
      loop.size > 0 ? [...this.#hops].filter(([, each]) => loop.has(each.target)) : [[url, hop] as const];
    const stale = affected.filter(([, each]) => each.sent !== this.header);
    for (const [again, each] of stale) this.#hops.set(again, { ...each, sent: this.header, repeats: each.repeats + 1 });
    return stale.map(([again]) => again);
  }

  /** The cookies that redirects to `url` came with. */
  offeredFor(url: PageUrl): string[] {
    return [...this.#hops.values()].flatMap((hop) => (hop.target === url ? hop.cookies : []));
  }

  /** The header that would be sent if `cookies` were kept. */
  headerWith(cookies: string[]): string {
    return mergeCookies(this.#kept, cookies).join('; ');
  }

  keep(cookies: string[]): void {
    this.#kept = mergeCookies(this.#kept, cookies);
    this.header = this.#kept.join('; ');
  }

  #loopThrough(start: PageUrl): Map<PageUrl, Hop> {
    const loop = new Map<PageUrl, Hop>();
    let url = start;
    for (
      let hop = this.#hops.get(url);
      hop && !loop.has(url) && loop.size <= MAX_REDIRECTS;
      hop = this.#hops.get(url)
    ) {
      loop.set(url, hop);
      url = hop.target;
    }
    return url === start ? loop : new Map();
  }
}
