// Reads the published sitemaps for a crawl. One that is missing or broken is the audit's matter, and costs a crawl little.

import { createHash } from 'node:crypto';
import type { Download, Downloader, DownloadOptions } from '../../fetch/download.ts';
import { missingStatusOf } from '../../model/answers.ts';
import { DAY_MS, MAX_URL_LENGTH } from '../../model/limits.ts';
import type { PageUrl } from '../../model/page.ts';
import { ROBOTS_TOKEN } from '../../model/product.ts';
import type { AcceptedRun } from '../../model/record.ts';
import type { KnownSitemaps, Source } from '../../model/sources.ts';
import { formatCount } from '../../model/text.ts';
import { Authorship } from '../../sitemap/read/authorship.ts';
import type { SitemapItem, SitemapProblem } from '../../sitemap/read/events.ts';
import { MAX_SITEMAP_FILES, type PublishedFile } from '../../sitemap/read/published.ts';
import { toSitemapDate } from '../../text/dates.ts';
import type { SiteFacts } from '../../verdict/context.ts';
import type { Crawl } from '../crawl-site.ts';
import { downloadError, publishedSitemapsOf } from './published.ts';

/** A sitemap that has given nothing for this long is no longer a source that is down. */
const REMEMBERED_MS = 7 * DAY_MS;
/** After this many files that failed, with none that gave a page, no further one is asked for. */
const MAX_FAILURES = 5;
/** For an address that is only a guess. Some servers never answer an unknown URL. */
const GUESS: DownloadOptions = { retries: 0, waitAtMostMs: 10_000 };
const NOT_ASKED: Download = { kind: 'failure', message: 'it was not requested', retryable: false };

export type SitemapsRead = Pick<SiteFacts, 'sourceIssues' | 'hasNewSitemap'>;

/** Gives the URL's id, if it is to have one. `source` is absent for an entry that vouches for nothing. */
export type OnEntry = (url: PageUrl, source: Source | undefined) => number | undefined;

const describeLimit = ({ detail }: SitemapProblem): string =>
  `its part ${detail} lies past the limit of ${formatCount(MAX_SITEMAP_FILES)} sitemaps, or of two indexes in one another`;

export class SitemapReader {
  readonly #crawl: Crawl;
  readonly #onEntry: OnEntry;
  /** The last accepted run, if it was of this address. */
  readonly #lastRun: AcceptedRun | undefined;
  readonly #known: KnownSitemaps;
  readonly #authorship = new Authorship();
  readonly #issues: SiteFacts['sourceIssues'] = [];
  readonly #nowMs = Date.now();
  #failures = 0;
  #entries = 0;
  #hasIndex = false;
  #hasNewSitemap = false;

  constructor(crawl: Crawl, onEntry: OnEntry) {
    const { store, site } = crawl;
    const lastRun = store.runs.lastAccepted();
    const known = Object.entries(store.get('sitemaps') ?? {});
    this.#crawl = crawl;
    this.#onEntry = onEntry;
    this.#lastRun = lastRun?.base === site.publicBase ? lastRun : undefined;
    this.#known = Object.fromEntries(known.filter(([, { lastReadMs }]) => this.#isRemembered(lastReadMs)));
  }

  async read(seedPath: string): Promise<SitemapsRead> {
    const { store, connection } = this.#crawl;
    for await (const file of publishedSitemapsOf(this.#crawl, seedPath, this.#download)) {
      connection.signal.throwIfAborted();
      if (this.#isLastWritten(file)) delete this.#known[file.url];
      else await this.#readFile(file);
    }
    store.set('sitemaps', this.#known);
    return { sourceIssues: this.#issues, hasNewSitemap: this.#hasNewSitemap };
  }

  /** However long ago the last run was, what it read counts. */
  #isRemembered(lastReadMs: number): boolean {
    return (this.#lastRun?.atMs ?? this.#nowMs) - lastReadMs < REMEMBERED_MS;
  }

  readonly #download: Downloader = async (url, maxBytes) => {
    const { connection, robots, rules, fetcher } = this.#crawl;
    if (fetcher.outage) return fetcher.outage;
    if (this.#known[url]) return connection.download(url, maxBytes);
    if (this.#failures >= MAX_FAILURES && this.#entries === 0) return NOT_ASKED;
    const isGuess = !this.#hasIndex && robots.rules.sitemaps.length === 0;
    if (!isGuess) return connection.download(url, maxBytes, { retries: this.#entries > 0 ? undefined : 0 });
    // Nothing names the file, so robots.txt decides as for any other URL.
    return rules.robots?.isAllowed(url, ROBOTS_TOKEN) === false ? NOT_ASKED : connection.download(url, maxBytes, GUESS);
  };

  /** The state has all that such a file could tell. This also knows our files that have no mark, such as text. */
  #isLastWritten({ download }: PublishedFile): boolean {
    if (download.kind !== 'file' || !this.#lastRun?.digests) return false;
    return Object.values(this.#lastRun.digests).includes(
      createHash('sha256').update(download.reply.body).digest('hex'),
    );
  }

  async #readFile(file: PublishedFile): Promise<void> {
    const { url, index, download } = file;
    let error = downloadError(file);
    let limit: string | undefined;
    let namesParts = false;
    const entriesBefore = this.#entries;
    for await (const events of file.events) {
      for (const event of events) {
        this.#authorship.note(event, url, index);
        if (event.kind === 'page') this.#readEntry(event, url);
        if (event.kind === 'sitemap') namesParts = true;
        if (event.kind !== 'problem') continue;
        if (event.code === 'part-not-read') limit ??= describeLimit(event);
        else if (event.fatal || event.code === 'malformed-xml')
          error = `it is not a whole sitemap (${event.code}, line ${event.line})`;
      }
    }

    this.#hasIndex ||= namesParts;
    const known = this.#known[url];
    const isRemoved = download.kind === 'http-error' && missingStatusOf(download) !== undefined && index === undefined;
    const evidence = limit ?? (known && !isRemoved ? error : undefined);
    if (evidence) this.#issues.push({ kind: 'source-sitemap', url, evidence });
    if (error) this.#failures++;
    if (isRemoved || this.#authorship.isOurs(url)) delete this.#known[url];
    else if (!error && (namesParts || this.#entries > entriesBefore)) this.#noteRead(file);
  }

  #noteRead({ url, index }: PublishedFile): void {
    const firstReadMs = this.#known[url]?.firstReadMs ?? this.#nowMs;
    this.#known[url] = { firstReadMs, lastReadMs: this.#nowMs };
    if (index === undefined && firstReadMs > (this.#lastRun?.atMs ?? 0)) this.#hasNewSitemap = true;
  }

  #readEntry(item: SitemapItem, file: string): void {
    const { site, store } = this.#crawl;
    const url = site.parse(item.loc);
    if (!url || url.length > MAX_URL_LENGTH) return;
    this.#entries++;
    const isOurs = this.#authorship.isOurs(file);
    const source = isOurs ? 'earlier-sitemap' : 'sitemap';
    const id = this.#onEntry(url, this.#authorship.vouchesFor(item, file) ? source : undefined);
    const inSitemap = toSitemapDate(item.lastmod);
    // Our own dates matter only when the state that they came from has gone.
    if (id && (!isOurs || (inSitemap && !this.#lastRun))) store.facts.addClaims(id, { inSitemap, isPublished: true });
  }
}
