// The published sitemaps against the crawl.
import { noindexBan, robotsBan } from '../../verdict/engines.ts';
import type { AuditRule, Hit, PageView, SiteView } from '../rule.ts';
import { soft404Evidence } from '../soft-404.ts';
import { publishedIn } from '../wording.ts';

/** A check of only those URLs that a published sitemap has. */
function whenPublished(check: (view: PageView, site: SiteView) => Hit | false | undefined): AuditRule['checkPage'] {
  return (view, site) => {
    const hit = view.published && check(view, site);
    return hit ? { ...hit, evidence: `${hit.evidence}; ${publishedIn(view, site)}` } : undefined;
  };
}

const notInSitemap: AuditRule = {
  id: 'not-in-sitemap',
  severity: 'warning',
  needsNoFetch: true,
  title: 'Indexable pages that the sitemap lacks',
  when: 'An indexable page is in none of the published sitemaps. For a PDF it is info',
  fix: 'Add them to the sitemap, or mark them noindex if they are not wanted in search.',
  applies: ({ knowsPublishedEntries }) => knowsPublishedEntries,
  checkPage({ url, document, verdict, published, depth, isSeed }, site) {
    if (verdict || published || !document || soft404Evidence(document, isSeed, site)) return undefined;
    if (robotsBan(url, site.robots)?.bindsAll || noindexBan(document.directives, site.nowMs)?.bindsAll)
      return undefined;
    const evidence = `HTTP 200 and indexable${depth === undefined ? '' : `, at click depth ${depth}`}, yet in no published sitemap`;
    return document.type === 'pdf' ? { evidence, severity: 'info', cause: 'PDF files' } : { evidence };
  },
};

const orphan: AuditRule = {
  id: 'orphan',
  severity: 'warning',
  title: 'Pages in the sitemap that no link leads to',
  when: 'An indexable page in a published sitemap cannot be reached by links from the seed. Withheld unless every link was seen',
  fix: 'Link to them from a related page. Engines give little weight to a page that its own site ignores.',
  applies: ({ sawAllLinks }) => sawAllLinks,
  checkPage: whenPublished(({ id, verdict, depth }, site) => {
    if (verdict || depth !== undefined || site.linkersOf(id)?.nofollow) return undefined;
    return { evidence: 'no way by links leads to it from the seed' };
  }),
};

const sitemapBroken: AuditRule = {
  id: 'sitemap-broken',
  severity: 'error',
  needsSitemaps: true,
  title: 'The sitemap lists pages that do not exist',
  when: 'A URL in a published sitemap answers 404, 410 or the like',
  fix: 'Remove them from the sitemap, or restore the pages.',
  checkPage: whenPublished(({ verdict }) => verdict?.reason === 'not-found' && { evidence: verdict.evidence }),
};

const sitemapRedirect: AuditRule = {
  id: 'sitemap-redirect',
  severity: 'error',
  needsSitemaps: true,
  title: 'The sitemap lists URLs that redirect',
  when: 'A URL in a published sitemap redirects',
  fix: 'List the address that each one ends at.',
  checkPage: whenPublished(({ verdict }) => verdict?.reason === 'redirect' && { evidence: verdict.evidence }),
};

const sitemapNoindex: AuditRule = {
  id: 'sitemap-noindex',
  severity: 'error',
  needsSitemaps: true,
  title: 'The sitemap lists pages marked noindex',
  when: 'A page in a published sitemap is noindex for Googlebot or Bingbot',
  fix: 'Remove the noindex if they belong in search; otherwise take them out of the sitemap.',
  checkPage: whenPublished(({ document }, { nowMs }) => {
    const ban = noindexBan(document?.directives, nowMs);
    return ban && { evidence: ban.evidence, cause: ban.evidence };
  }),
};

const sitemapBlocked: AuditRule = {
  id: 'sitemap-blocked',
  severity: 'error',
  needsNoFetch: true,
  needsSitemaps: true,
  title: 'The sitemap lists pages that robots.txt blocks',
  when: 'A URL in a published sitemap is disallowed for Googlebot or Bingbot',
  fix: 'Remove or narrow that line if they belong in search; otherwise take them out of the sitemap.',
  checkPage: whenPublished(({ url }, { robots }) => {
    const ban = robotsBan(url, robots);
    return ban && { evidence: ban.evidence, cause: ban.evidence };
  }),
};

const sitemapNonCanonical: AuditRule = {
  id: 'sitemap-non-canonical',
  severity: 'error',
  needsSitemaps: true,
  title: 'The sitemap lists pages that are not canonical',
  when: 'A page in a published sitemap names another URL as its canonical',
  fix: 'List the canonical URL in its place, or correct the canonical.',
  checkPage: whenPublished(({ verdict }) => verdict?.reason === 'non-canonical' && { evidence: verdict.evidence }),
};

export const SITEMAP_ENTRY_RULES = [
  notInSitemap,
  orphan,
  sitemapBroken,
  sitemapRedirect,
  sitemapNoindex,
  sitemapBlocked,
  sitemapNonCanonical,
];
