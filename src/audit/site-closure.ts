// Whether one rule shuts an engine out of the whole site. That is one cause, however many pages it costs.
import { type Ban, banIn } from '../verdict/engines.ts';
import type { JudgedView } from './rule.ts';

const MOST = 0.5;

/** The seed's bans that most of the site's pages share. */
export interface SiteClosure {
  robots?: Ban;
  noindex?: Ban;
}

export class ClosureFinder {
  readonly #seedBans: SiteClosure;
  readonly #counts = { urls: 0, blocked: 0, documents: 0, noindex: 0 };

  constructor(seed: JudgedView | undefined) {
    const checks = seed?.checks ?? [];
    this.#seedBans = { robots: banIn(checks, 'blocked-by-robots'), noindex: banIn(checks, 'noindex') };
  }

  add({ checks, document }: JudgedView): void {
    const { robots, noindex } = this.#seedBans;
    this.#counts.urls++;
    if (robots && banIn(checks, 'blocked-by-robots')?.evidence === robots.evidence) this.#counts.blocked++;
    if (document?.type !== 'html') return;
    this.#counts.documents++;
    if (noindex && banIn(checks, 'noindex')) this.#counts.noindex++;
  }

  finish(): SiteClosure {
    const { urls, blocked, documents, noindex } = this.#counts;
    return {
      robots: blocked > urls * MOST ? this.#seedBans.robots : undefined,
      noindex: noindex > documents * MOST ? this.#seedBans.noindex : undefined,
    };
  }
}
