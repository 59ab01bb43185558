// One origin as it answers now. It is asked once for its robots.txt, and once for each page.
import { type AdmissionRules, admissionRulesOf, refusalOf } from '../../crawl/admission.ts';
import { impossiblePathIn } from '../../crawl/missing-page-probe.ts';
import { type CrawlPlan, setupOf } from '../../crawl/plan.ts';
import type { Connection } from '../../fetch/connection.ts';
import { PageFetcher } from '../../fetch/page-fetcher.ts';
import { obeyRobots, type RobotsFile } from '../../fetch/robots-file.ts';
import { isUnchecked } from '../../model/answers.ts';
import { SitetrawlError } from '../../model/errors.ts';
import type { Page, PageUrl } from '../../model/page.ts';
import type { Reporter } from '../../model/result.ts';
import { parseRobots, type Robots } from '../../robots/rules.ts';
import { Site } from '../../url/site.ts';
import type { MissingPage } from '../../verdict/context.ts';
import { LazyVisitor } from './lazy-visitor.ts';

export class LiveOrigin {
  readonly site: Site;
  readonly robots: Robots;
  /** Why its robots.txt could not be read. No page is asked for then. */
  readonly fault: SitetrawlError | undefined;
  readonly visitor: LazyVisitor;
  readonly #rules: AdmissionRules;
  readonly #fetcher: PageFetcher;
  readonly #signal: AbortSignal;
  readonly #pages = new Map<PageUrl, Promise<Page>>();
  #missingPage: Promise<MissingPage | undefined> | undefined;

  static async open(plan: CrawlPlan, connection: Connection, reporter: Reporter): Promise<LiveOrigin> {
    const robots = await obeyRobots(connection, plan.scope.ignoreRobots, reporter).catch((error) => {
      if (error instanceof SitetrawlError && !connection.signal.aborted) return error;
      throw error;
    });
    return new LiveOrigin(plan, connection, reporter, robots);
  }

  private constructor(
    plan: CrawlPlan,
    connection: Connection,
    reporter: Reporter,
    robots: RobotsFile | SitetrawlError,
  ) {
    const { origin } = plan.seed;
    const parseOptions = { ...plan.parseOptions, site: { ...plan.address, origin } };
    const hasFailed = robots instanceof SitetrawlError;
    this.site = new Site(parseOptions.site);
    this.robots = hasFailed ? parseRobots('', `${origin}/robots.txt`) : robots.rules;
    this.fault = hasFailed ? robots : undefined;
    this.visitor = new LazyVisitor(async () => {
      if (hasFailed) throw robots;
      return plan.openVisitor(setupOf(parseOptions, plan.scope, robots), connection, reporter);
    });
    this.#rules = admissionRulesOf(plan.scope, this.robots);
    this.#fetcher = new PageFetcher(this.visitor.visit, connection.request, plan.requests.retries);
    this.#signal = connection.signal;
  }

  /** What `url` answers, or why it may not be asked. As in a crawl, no filter holds back a seed. */
  async pageAt(url: PageUrl, isSeed: boolean): Promise<Page> {
    const refusal = refusalOf(this.#rules, url, this.site.pathOf(url), 0, isSeed);
    if (refusal) return refusal;
    if (this.fault) return { kind: 'failure', message: this.fault.message, retryable: false };
    const page = this.#pages.get(url) ?? this.#fetch(url);
    this.#pages.set(url, page);
    return page;
  }

  /** True when the answer was a redirect to a cookie gate that has been passed since. */
  mustAskAgain(url: PageUrl, page: Page): boolean {
    return page.kind === 'redirect' && !this.#pages.has(url);
  }

  /** The page that it serves for a URL that cannot exist, if it serves one. It is asked once. */
  missingPage(seedPath: string): Promise<MissingPage | undefined> {
    this.#missingPage ??= this.#probe(seedPath.replace(/[^/?]*(?:\?.*)?$/, ''));
    return this.#missingPage;
  }

  async #probe(seedFolder: string): Promise<MissingPage | undefined> {
    const paths = ['/', seedFolder].map(impossiblePathIn);
    const path = paths.find((each) => !refusalOf(this.#rules, this.site.at(each), each, 0, false));
    if (path === undefined) return undefined;
    const { page } = await this.#fetcher.fetch({ url: this.site.at(path) }, { retries: 0 });
    return page.kind === 'document' ? { ...page, path } : undefined;
  }

  async #fetch(url: PageUrl): Promise<Page> {
    const { page, refetch = [] } = await this.#fetcher.fetch({ url });
    this.#signal.throwIfAborted();
    for (const again of refetch) this.#pages.delete(again);
    if (!isUnchecked(page)) this.#fetcher.healthCheckUrl ??= url;
    // No validators were sent, so the answer cannot be "unchanged".
    return page as Page;
  }
}
