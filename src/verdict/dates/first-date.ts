// Where the date of a page that has none comes from.
import type { SourcedDate } from '../../model/content-history.ts';
import type { UrlFacts } from '../../model/facts.ts';
import { type DateField, type DocumentPage, dateKindOf } from '../../model/page.ts';
import type { SiteFacts } from '../context.ts';
import { findDeployTimes } from './deploy-times.ts';
import { isPossible } from './possible-dates.ts';

/** The later of the page's own date of modification and the one that a feed or WordPress gives for it. */
export function latestStated(ownDate: string | undefined, { claims }: UrlFacts): SourcedDate | undefined {
  const own: SourcedDate | undefined = ownDate === undefined ? undefined : { lastmod: ownDate, dateSource: 'page' };
  if (claims?.modified === undefined) return own;
  const isOwnLater = own !== undefined && Date.parse(own.lastmod) >= Date.parse(claims.modified);
  return isOwnLater ? own : { lastmod: claims.modified, dateSource: claims.modifiedSource ?? 'feed' };
}

export class FirstDates {
  readonly #facts: SiteFacts;
  // Each is worked out on first need, since it takes a pass over the site.
  #isDeployTime: ((date: string) => boolean) | undefined;
  #trustedSitemaps: { old: boolean; published: boolean } | undefined;

  constructor(facts: SiteFacts) {
    this.#facts = facts;
  }

  /** The best credible date that is no later than `latestMs`. */
  find(url: UrlFacts, page: DocumentPage, latestMs: number): SourcedDate | undefined {
    for (const date of this.#candidates(url, page)) if (isPossible(date.lastmod, latestMs)) return date;
    return undefined;
  }

  *#candidates(url: UrlFacts, page: DocumentPage): Generator<SourcedDate> {
    const stated = latestStated(this.#believed(page, 'ownDate'), url);
    if (stated) yield stated;

    const header = this.#believed(page, 'headerDate');
    if (header !== undefined) {
      this.#isDeployTime ??= findDeployTimes(this.#datedPages());
      if (!this.#isDeployTime(header)) yield { lastmod: header, dateSource: 'header' };
    }

    const inSitemap = this.sitemapDateOf(url);
    if (inSitemap) yield inSitemap;

    if (page.publishedDate?.trust === 'credible') yield { lastmod: page.publishedDate.value, dateSource: 'published' };
    if (url.claims?.published !== undefined) yield { lastmod: url.claims.published, dateSource: 'feed' };
  }

  *#datedPages(): Generator<UrlFacts> {
    const { pages, links } = this.#facts;
    for (const url of pages.withStatedDates()) if (!links.isAuditOnly(url.id)) yield url;
  }

  /** A sitemap whose entries nearly all have the same day gives the day on which it was generated. */
  sitemapDateOf({ oldEntry, claims }: UrlFacts): SourcedDate | undefined {
    if (oldEntry?.lastmod === undefined && claims?.inSitemap === undefined) return undefined;
    const { pages } = this.#facts;
    const isVaried = (sitemap: 'old' | 'published'): boolean => {
      const { entries, commonest } = pages.commonestDayIn(sitemap);
      return commonest < 2 || commonest < entries * 0.9;
    };
    this.#trustedSitemaps ??= { old: isVaried('old'), published: isVaried('published') };
    const lastmod =
      (this.#trustedSitemaps.old ? oldEntry?.lastmod : undefined) ??
      (this.#trustedSitemaps.published ? claims?.inSitemap : undefined);
    return lastmod === undefined ? undefined : { lastmod, dateSource: 'old-sitemap' };
  }

  /** A date within seconds of the request counts only if dates of its kind stayed the same when asked for again. */
  #believed(page: DocumentPage, field: DateField): string | undefined {
    const date = page[field];
    const isSteady = date?.trust === 'recent' && this.#facts.steadyDateKinds.includes(dateKindOf(page, field));
    return date?.trust === 'credible' || isSteady ? date.value : undefined;
  }
}
