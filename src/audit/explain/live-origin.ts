// One origin as it answers now. It is asked once for its robots.txt, and once for each page.

import { refusalOf } from '../../crawl/admission.ts';
import type { LazyVisitor } from '../../crawl/lazy-visitor.ts';
import { probeMissingPage } from '../../crawl/missing-page-probe.ts';
import { type OpenOrigin, openOrigin } from '../../crawl/origin.ts';
import type { CrawlPlan } from '../../crawl/plan.ts';
import type { Connection } from '../../fetch/connection.ts';
import { isUnchecked } from '../../model/answers.ts';
import { type Blocks, decodeBlocks, NO_BLOCKS } from '../../model/blocks.ts';
import { SitetrawlError } from '../../model/errors.ts';
import type { MissingPage } from '../../model/lessons.ts';
import type { Page, PageUrl } from '../../model/page.ts';
import type { Reporter } from '../../model/result.ts';
import { parseRobots, type Robots } from '../../robots/rules.ts';
import type { Site } from '../../url/site.ts';

export class LiveOrigin {
  readonly site: Site;
  readonly robots: Robots;
  /** Why its robots.txt could not be read. No page is asked for then. */
  readonly error: SitetrawlError | undefined;
  readonly visitor: LazyVisitor;
  readonly #origin: OpenOrigin;
  readonly #signal: AbortSignal;
  readonly #pages = new Map<PageUrl, Promise<Page>>();
  readonly #blocks = new WeakMap<Page, Blocks>();
  #missingPage: Promise<MissingPage | null | undefined> | undefined;

  static async open(plan: CrawlPlan, connection: Connection, reporter: Reporter): Promise<LiveOrigin> {
    try {
      return new LiveOrigin(await openOrigin(plan, connection, reporter), connection.signal);
    } catch (error) {
      if (!(error instanceof SitetrawlError) || connection.signal.aborted) throw error;
      const url = `${plan.seed.origin}/robots.txt`;
      const robots = { url, bytes: Buffer.alloc(0), rules: parseRobots('', url) };
      return new LiveOrigin(await openOrigin(plan, connection, reporter, { robots }), connection.signal, error);
    }
  }

  private constructor(origin: OpenOrigin, signal: AbortSignal, error?: SitetrawlError) {
    this.site = origin.site;
    this.robots = origin.robots.rules;
    this.error = error;
    this.visitor = origin.visitor;
    this.#origin = origin;
    this.#signal = signal;
  }

  /** What `url` answers, or why it may not be asked. As in a crawl, no filter holds back a seed. */
  async pageAt(url: PageUrl, isSeed: boolean): Promise<Page> {
    const refusal = refusalOf(this.#origin.rules, url, this.site.pathOf(url), 0, isSeed);
    if (refusal) return refusal;
    if (this.error) return { kind: 'failure', message: this.error.message, retryable: false };
    const page = this.#pages.get(url) ?? this.#fetch(url);
    this.#pages.set(url, page);
    return page;
  }

  /** The content of a page that `pageAt` gave. */
  readonly blocksOf = (page: Page): Blocks => this.#blocks.get(page) ?? NO_BLOCKS;

  /** True when the answer was a redirect to a cookie gate that has been passed since. */
  mustAskAgain(url: PageUrl, page: Page): boolean {
    return page.kind === 'redirect' && !this.#pages.has(url);
  }

  /** The page that it serves for a URL that cannot exist, if it serves one. It is asked once. */
  missingPage(seedPath: string): Promise<MissingPage | null | undefined> {
    this.#missingPage ??= probeMissingPage(this.#origin, seedPath).then((probed) =>
      probed === 'forbidden' ? undefined : probed,
    );
    return this.#missingPage;
  }

  async #fetch(url: PageUrl): Promise<Page> {
    const { page, blocks, refetch = [] } = await this.#origin.fetcher.fetch({ url });
    this.#signal.throwIfAborted();
    for (const again of refetch) this.#pages.delete(again);
    if (!isUnchecked(page)) this.#origin.fetcher.healthCheckUrl ??= url;
    if (blocks !== undefined) this.#blocks.set(page as Page, decodeBlocks(blocks));
    // No validators were sent, so the answer cannot be "unchanged".
    return page as Page;
  }
}
