// The crawl against Search Console and the access logs.
import { counted } from '../../model/text.ts';
import type { ExternalRecord } from '../../store/external-table.ts';
import { withoutQuery } from '../../url/normalise.ts';
import type { AuditRule, PageView } from '../rule.ts';

/** A log has no content types, so here the name must tell a page from the files that pages load. */
const NOT_A_PAGE =
  /\/\.well-known\/|\/cdn-cgi\/|\/feed\/?$|\.(?:css|m?js|json|map|xml|txt|gz|zip|ico|png|jpe?g|gif|svg|webp|avif|woff2?|[ot]tf|eot|mp[34]|webm|webmanifest|rss|atom)$/i;

const recordFrom = (
  { externalRecords }: Pick<PageView, 'externalRecords'>,
  source: ExternalRecord['source'],
): ExternalRecord | undefined => externalRecords.find((externalRecord) => externalRecord.source === source);

const quote = ({ detail, note }: ExternalRecord): string => `Google says "${detail}"${note ? `; ${note}` : ''}`;

const notIndexed: AuditRule = {
  id: 'not-indexed',
  severity: 'warning',
  title: 'Indexable pages that Google has not indexed',
  when: 'Search Console gives a reason for leaving out a page that is indexable now',
  fix: 'If the reason no longer holds, ask for validation in Search Console. If Google knows the page and passes it over, give it more substance and more links.',
  applies: ({ externalScope }) => externalScope.hasIndexing === true,
  checkPage(view) {
    const externalRecord = view.verdict ? undefined : recordFrom(view, 'not-indexed');
    return externalRecord && { evidence: quote(externalRecord), cause: externalRecord.detail };
  },
};

const googleChoseOtherCanonical: AuditRule = {
  id: 'google-chose-other-canonical',
  severity: 'warning',
  title: 'Google chose another canonical',
  when: 'Google indexes another URL in the place of an indexable page',
  fix: 'Make the pages differ, or agree with Google: point the canonical, the links and the sitemap at the same URL.',
  applies: ({ externalScope }) => externalScope.hasIndexing === true,
  checkPage(view) {
    const externalRecord = view.verdict ? undefined : recordFrom(view, 'other-canonical');
    return externalRecord && { evidence: quote(externalRecord) };
  },
};

const noImpressions: AuditRule = {
  id: 'no-impressions',
  severity: 'info',
  title: 'Pages that Google never showed',
  when: 'An indexable page has no impressions. Absence from an export counts only if that is under 1,000 rows',
  fix: 'This does not prove that they are unindexed. Inspect one in Search Console, and see whether it answers anything that people search for.',
  applies: ({ externalScope }) => externalScope.hasPerformance === true,
  checkPage(view, { externalScope }) {
    const externalRecord = recordFrom(view, 'performance');
    if (view.verdict || externalRecord?.count || recordFrom(view, 'not-indexed') || recordFrom(view, 'other-canonical'))
      return undefined;
    if (externalRecord) return { evidence: '0 impressions in Search Console' };
    return externalScope.impressions === undefined ? undefined : { evidence: `no row in ${externalScope.impressions}` };
  },
};

const neverCrawled: AuditRule = {
  id: 'never-crawled',
  severity: 'warning',
  title: 'Pages that Googlebot did not ask for',
  when: 'No request for an indexable page in the access logs names Googlebot',
  fix: 'Put them in the sitemap, and link to them from pages that Googlebot does visit. A short log misses pages that are crawled seldom.',
  applies: ({ externalScope }) => externalScope.logPeriod !== undefined,
  checkPage({ url, verdict, externalRecords }, { externalScope, robots }) {
    if (
      verdict ||
      !robots.isAllowed(url, 'googlebot') ||
      externalRecords.some(({ source, detail }) => source === 'log' && detail === 'Googlebot')
    )
      return undefined;
    return { evidence: `no request by Googlebot in the access logs ${externalScope.logPeriod}`.trim() };
  },
};

function describeLife({ source, detail, count }: ExternalRecord): string | undefined {
  if (source === 'indexed') return 'Google has it indexed';
  if (count === 0) return undefined;
  return source === 'log' ? `${detail} got it ${counted(count, 'time')}` : `Google showed it ${counted(count, 'time')}`;
}

const unknownToCrawl: AuditRule = {
  id: 'unknown-to-crawl',
  severity: 'info',
  title: 'Pages that engines know and the site does not link',
  when: 'An engine fetched, indexed or showed a page that no link or sitemap leads to. Withheld unless every link was seen',
  fix: 'Link to those that are still wanted. Redirect or remove the rest.',
  applies: ({ sawAllLinks, externalScope }) => sawAllLinks && Object.keys(externalScope).length > 0,
  *checkSite({ uncrawledUrls }) {
    for (const { name, externalRecords } of uncrawledUrls()) {
      const signs = externalRecords.flatMap((externalRecord) => describeLife(externalRecord) ?? []);
      if (signs.length > 0 && !NOT_A_PAGE.test(withoutQuery(name)))
        yield { url: name, evidence: `${signs.join(', and ')}, but no link or sitemap leads to it` };
    }
  },
};

export const EXTERNAL_RULES = [notIndexed, googleChoseOtherCanonical, noImpressions, neverCrawled, unknownToCrawl];
