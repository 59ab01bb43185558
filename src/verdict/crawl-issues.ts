import { isUnchecked, type Page, type SkipCause } from '../model/page.ts';

export type Oddity = SkipCause | 'unchecked' | 'truncated' | 'overlong-links' | 'canonical-origin' | 'shell';

export interface Sighting {
  count: number;
  /** The first page that showed it. */
  url: string;
  page: Page;
}

const MAY_HIDE_LINKS: Oddity[] = [
  'max-depth',
  'max-pages',
  'redirect-limit',
  'trap',
  'facet',
  'unchecked',
  'truncated',
  'overlong-links',
];

/** Notes what in a crawl deserves a word to the user: limits, traps, and pages that gave no answer. */
export class Oddities {
  readonly #sightings = new Map<Oddity, Sighting>();

  note(url: string, page: Page): void {
    if (page.kind === 'skipped') this.#add(page.cause, url, page);
    if (isUnchecked(page)) this.#add('unchecked', url, page);
    if (page.kind !== 'document') return;
    if (page.truncated) this.#add('truncated', url, page);
    if (page.overlongLinks) this.#add('overlong-links', url, page);
    if (page.canonicalOrigin) this.#add('canonical-origin', url, page);
    if (page.shell) this.#add('shell', url, page);
  }

  get(oddity: Oddity): Sighting | undefined {
    return this.#sightings.get(oddity);
  }

  /** False when a limit, a trap or an unchecked page may hide links. */
  get complete(): boolean {
    return !MAY_HIDE_LINKS.some((oddity) => this.#sightings.has(oddity));
  }

  #add(oddity: Oddity, url: string, page: Page): void {
    const sighting = this.#sightings.get(oddity) ?? { count: 0, url, page };
    this.#sightings.set(oddity, sighting);
    sighting.count++;
  }
}
