// Where the date of a page that has none comes from.
import type { SourcedDate } from '../../model/content-history.ts';
import type { UrlFacts } from '../../model/facts.ts';
import { type ClaimedDate, type DateField, type DocumentPage, dateKindOf, type OwnDates } from '../../model/page.ts';
import type { SiteFacts } from '../context.ts';
import { type DateSurvey, isDayOfReading, surveyDates } from './date-survey.ts';
import { findSharedTime, HeaderTimes, type StatedPage } from './header-times.ts';
import { isPossible } from './possible-dates.ts';

/** The first wins a tie. */
const later = (one: SourcedDate | undefined, other: SourcedDate | undefined): SourcedDate | undefined =>
  !one || (other && Date.parse(other.lastmod) > Date.parse(one.lastmod)) ? other : one;

const sourced = (lastmod: string | undefined, dateSource: SourcedDate['dateSource']): SourcedDate | undefined =>
  lastmod === undefined ? undefined : { lastmod, dateSource };

export class FirstDates {
  readonly #facts: SiteFacts;
  readonly #isThread: (id: number) => boolean;
  // Each is worked out on first need, since it takes a pass over the site.
  #survey: DateSurvey | undefined;
  #headerTimes: HeaderTimes | undefined;
  #isSharedTime: ((header: string) => boolean) | undefined;
  #sitemaps: Record<'old' | 'published', { hasDates: boolean; isVaried: boolean }> | undefined;

  constructor(facts: SiteFacts, isThread: (id: number) => boolean) {
    this.#facts = facts;
    this.#isThread = isThread;
  }

  /** The best credible date that is no later than `latestMs`. */
  find(url: UrlFacts, page: DocumentPage, latestMs: number): SourcedDate | undefined {
    const possible = (date: SourcedDate | undefined): SourcedDate | undefined =>
      date && isPossible(date.lastmod, latestMs) ? date : undefined;
    const modified = possible(this.statedOf(url, page)) ?? possible(this.#headerDateOf(url, page));
    // An earlier run saw an edit of which the site says nothing, if the old sitemap's date is the later.
    const old = possible(this.#oldDateOf(url));
    const published = this.#ownDatesOf(page).publishedDate;
    return (
      later(modified, old) ??
      possible(this.#publishedSitemapDateOf(url)) ??
      possible(sourced(published?.trust === 'credible' ? published.value : undefined, 'published')) ??
      possible(sourced(url.claims?.published, 'feed'))
    );
  }

  /** The latest date of modification that the page, a feed or WordPress gives. A thread's is that of its last post. */
  statedOf({ id, claims }: UrlFacts, page: DocumentPage, which?: 'even recent'): SourcedDate | undefined {
    const { ownDate, lastCommentDate } = this.#ownDatesOf(page);
    const value = which && ownDate?.trust === 'recent' ? ownDate.value : this.#believed(page, 'ownDate', ownDate);
    const own = isDayOfReading(value, page) && this.#surveyed().printsToday ? undefined : sourced(value, 'page');
    const lastPost = lastCommentDate !== undefined && this.#isThread(id) ? lastCommentDate : undefined;
    const claimed = sourced(claims?.modified, claims?.modifiedSource ?? 'feed');
    return later(later(own, sourced(lastPost, 'page')), claimed);
  }

  #ownDatesOf(page: DocumentPage): OwnDates {
    const order = page.datesByOrder && this.#surveyed().order;
    return (order && page.datesByOrder?.[order]) || page;
  }

  #surveyed(): DateSurvey {
    this.#survey ??= surveyDates(this.#datedPages());
    return this.#survey;
  }

  #headerDateOf(url: UrlFacts, page: DocumentPage): SourcedDate | undefined {
    const header = this.#believed(page, 'headerDate', page.headerDate);
    if (header === undefined) return undefined;
    if (url.oldEntry && this.#datesIn('old').hasDates) {
      // A header that most pages share is a deploy's, and the old sitemap is from before it.
      this.#isSharedTime ??= findSharedTime(this.#documents());
      const { lastmod } = url.oldEntry;
      const isLaterThanOld = lastmod === undefined || Date.parse(header) > Date.parse(lastmod);
      if (isLaterThanOld && this.#isSharedTime(header)) return sourced(lastmod, 'old-sitemap');
    }
    this.#headerTimes ??= new HeaderTimes(this.#statedPages());
    return this.#headerTimes.isContradicted(page, header) ? undefined : sourced(header, 'header');
  }

  *#documents(): Generator<DocumentPage> {
    const { pages, links } = this.#facts;
    for (const { id, page } of pages.all()) if (page?.kind === 'document' && !links.isAuditOnly(id)) yield page;
  }

  *#datedPages(): Generator<UrlFacts> {
    const { pages, links } = this.#facts;
    for (const url of pages.withStatedDates()) if (!links.isAuditOnly(url.id)) yield url;
  }

  *#statedPages(): Generator<StatedPage> {
    for (const { page, claims } of this.#datedPages()) {
      if (page?.kind !== 'document') continue;
      const { ownDate, publishedDate } = this.#ownDatesOf(page);
      yield {
        page,
        modified: ownDate?.value ?? claims?.modified,
        published: publishedDate?.value ?? claims?.published,
      };
    }
  }

  #oldDateOf({ oldEntry }: UrlFacts): SourcedDate | undefined {
    const lastmod = oldEntry?.lastmod;
    return lastmod !== undefined && this.#datesIn('old').isVaried ? sourced(lastmod, 'old-sitemap') : undefined;
  }

  #publishedSitemapDateOf({ claims }: UrlFacts): SourcedDate | undefined {
    const lastmod = claims?.inSitemap;
    return lastmod !== undefined && this.#datesIn('published').isVaried ? sourced(lastmod, 'old-sitemap') : undefined;
  }

  /** A sitemap whose entries nearly all have the same day gives the day on which it was generated. */
  #datesIn(sitemap: 'old' | 'published'): { hasDates: boolean; isVaried: boolean } {
    const judge = (each: 'old' | 'published'): { hasDates: boolean; isVaried: boolean } => {
      const { entries, commonest } = this.#facts.pages.commonestDayIn(each);
      return { hasDates: commonest > 0, isVaried: commonest < 2 || commonest < entries * 0.9 };
    };
    this.#sitemaps ??= { old: judge('old'), published: judge('published') };
    return this.#sitemaps[sitemap];
  }

  /** A date within seconds of the request counts only if dates of its kind stayed the same when asked for again. */
  #believed(page: DocumentPage, field: DateField, date: ClaimedDate | undefined): string | undefined {
    const isSteady = date?.trust === 'recent' && this.#facts.steadyDateKinds.includes(dateKindOf(page, field));
    return date?.trust === 'credible' || isSteady ? date.value : undefined;
  }
}
