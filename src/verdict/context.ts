// The inputs of the verdict pass.
import type { LinkFacts, PageFacts } from '../model/facts.ts';
import type { Page, PageUrl } from '../model/page.ts';
import type { Robots } from '../robots/rules.ts';
import type { Filters } from '../url/filters.ts';
import type { Site } from '../url/site.ts';

/** All that is known of a site once its crawl has ended. Nothing here can make a request. */
export interface SiteFacts {
  site: Site;
  robots: Robots;
  pages: PageFacts;
  links: LinkFacts;
  /** The ids of the seed, and of each URL that it redirects to. */
  seedChain: number[];
  /** The kinds of recent date that stayed the same when a page was asked for again. */
  steadyDateKinds: string[];
  nowMs: number;
}

export type LastmodMode = 'auto' | 'header' | 'none';

/** The user's choices that bear on verdicts. */
export interface VerdictPolicy {
  filters: Filters;
  maxDepth: number;
  maxPages: number;
  lastmodModeOf(path: string): LastmodMode;
}

/** What the verdict on one page may look at besides the page. */
export interface VerdictContext {
  site: Site;
  filters: Filters;
  nowMs: number;
  pageAt: PageLookup;
}

/** The facts about another URL of the site, if there are any. */
export type PageLookup = (url: PageUrl) => Page | undefined;

export function pageLookupOf({ site, pages }: Pick<SiteFacts, 'site' | 'pages'>): PageLookup {
  return (url) => {
    const id = pages.idOf(site.pathOf(url));
    return id === undefined ? undefined : pages.pageOf(id);
  };
}
