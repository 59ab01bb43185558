// Google's answers in our terms. Any field may be absent.
import type { Inspection, SitemapStatus } from '../../../model/engines.ts';
import { countOf, type Fields, fieldsOf, isoTimeOf, listOf, textOf } from '../replies.ts';

const INDEXED_BY_VERDICT = new Map([
  ['PASS', true],
  ['NEUTRAL', false],
  ['FAIL', false],
]);

const timeOf = (value: unknown): string | undefined => isoTimeOf(Date.parse(textOf(value) ?? ''));

export function sitemapStatusOf(sitemap: Fields): SitemapStatus {
  const readAt = timeOf(sitemap.lastDownloaded);
  // Only web pages are counted. Google lists images and videos separately, though they are on those same pages.
  const pages = listOf(sitemap.contents).find(({ type }) => textOf(type)?.toLowerCase() === 'web');
  return {
    url: textOf(sitemap.path) ?? '',
    submittedAt: timeOf(sitemap.lastSubmitted),
    readAt,
    state: sitemap.isPending === true || !readAt ? 'pending' : 'read',
    urls: countOf(pages?.submitted),
    errors: countOf(sitemap.errors),
    warnings: countOf(sitemap.warnings),
  };
}

export function inspectionOf(answer: Fields): Inspection {
  const status = fieldsOf(fieldsOf(answer.inspectionResult).indexStatusResult);
  return {
    indexed: INDEXED_BY_VERDICT.get(textOf(status.verdict) ?? ''),
    coverage: textOf(status.coverageState) ?? 'No verdict',
    lastCrawledAt: timeOf(status.lastCrawlTime),
    googleCanonical: textOf(status.googleCanonical),
    userCanonical: textOf(status.userCanonical),
  };
}

export interface PageImpressions {
  url: string;
  impressions: number;
  clicks: number;
}

export const impressionsOf = ({ keys, impressions, clicks }: Fields): PageImpressions => ({
  url: (Array.isArray(keys) && textOf(keys[0])) || '',
  impressions: countOf(impressions) ?? 0,
  clicks: countOf(clicks) ?? 0,
});
