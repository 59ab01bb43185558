// Checks one sitemap file by the events of its reader. An error is something that search engines reject or drop.
import { MAX_SITEMAP_URLS } from '../../model/limits.ts';
import type { Problem } from '../../model/problem.ts';
import { ProblemList, quoted } from '../../model/problem-list.ts';
import { formatCount } from '../../model/text.ts';
import { toSitemapDate } from '../../text/dates.ts';
import { isFullUrl } from '../../url/normalise.ts';
import type { ProblemCode, SitemapEvent, SitemapFormat, SitemapItem, SitemapStart, XmlNode } from '../read/events.ts';
import { EntryUrlChecker } from './entry-urls.ts';
import { ExtensionChecker } from './extensions.ts';
import { checkFields } from './fields.ts';
import { addReaderProblem } from './reader-problems.ts';
import { type CheckContext, checkUrl } from './values.ts';

export interface SitemapCheckOptions {
  /** Where the file is served. Without it, the location rule is not applied. */
  url?: string;
  /** robots.txt names the file, so it may list another folder or host. */
  scopeLifted?: boolean;
  /** An index names the file. */
  isIndexPart?: boolean;
  /** What the protocol's schema forbids is an error, even where search engines tolerate it. */
  strict?: boolean;
  nowMs?: number;
}

export interface SitemapCheck {
  format?: SitemapFormat;
  entries: number;
  problems: Problem[];
  /** False when entries may have been missed. */
  readWhole: boolean;
}

const NAMESPACE = 'http://www.sitemaps.org/schemas/sitemap/0.9';
/** Google's own namespaces, from before sitemaps.org. Google still reads them. */
const EARLY_NAMESPACE = /^http:\/\/www\.google\.com\/schemas\/sitemap\/0\.(?:84|90?)$/;
const MAY_HIDE_ENTRIES = new Set<ProblemCode>(['malformed-xml', 'unknown-element', 'part-not-read']);
/** A path, a scheme, or a host name. */
const PARTIAL_URL = /^(?:\.{0,2}\/|[a-z]+:\/|[^\s#./]+[./]\S)/i;

export class SitemapChecker {
  readonly #problems: ProblemList;
  readonly #context: CheckContext;
  readonly #entryUrls: EntryUrlChecker;
  readonly #extensions: ExtensionChecker;
  readonly #isIndexPart: boolean;
  #start: SitemapStart | undefined;
  #entries = 0;
  #readWhole = true;

  constructor({ url, scopeLifted, isIndexPart = false, strict, nowMs = Date.now() }: SitemapCheckOptions = {}) {
    this.#problems = new ProblemList(strict);
    this.#context = { problems: this.#problems, nowMs };
    this.#entryUrls = new EntryUrlChecker(this.#problems, scopeLifted ? undefined : url);
    this.#extensions = new ExtensionChecker(this.#context);
    this.#isIndexPart = isIndexPart;
  }

  take(events: SitemapEvent[]): void {
    for (const event of events) {
      if (event.kind === 'start') this.#takeStart(event);
      else if (event.kind === 'problem') {
        addReaderProblem(event, this.#problems);
        if (event.fatal || MAY_HIDE_ENTRIES.has(event.code)) this.#readWhole = false;
      } else if (event.node) this.#takeXmlEntry(event, event.node);
      else if (this.#start?.format === 'text') this.#takeLine(event);
      else this.#takeFeedItem(event);
    }
  }

  finish(): SitemapCheck {
    if (this.#start && this.#entries === 0 && this.#readWhole) {
      this.#problems.add(
        this.#start.namespace === NAMESPACE ? this.#problems.schemaSeverity : 'warning',
        'no-entries',
        this.#start.line,
        'The sitemap lists nothing.',
        'Add its URLs, or stop publishing it.',
      );
    }
    return {
      format: this.#start?.format,
      entries: this.#entries,
      problems: this.#problems.sorted(),
      readWhole: this.#readWhole,
    };
  }

  #takeStart(start: SitemapStart): void {
    this.#start = start;
    const { format, namespace, line } = start;
    if ((format === 'urlset' || format === 'sitemapindex') && namespace !== NAMESPACE) {
      const message = namespace ? `The namespace is ${quoted(namespace)}.` : `<${format}> has no namespace.`;
      this.#problems.add(
        EARLY_NAMESPACE.test(namespace) ? this.#problems.schemaSeverity : 'error',
        'namespace',
        line,
        message,
        `Write exactly <${format} xmlns="${NAMESPACE}">, with http and not https.`,
      );
    }
    if (format === 'sitemapindex' && this.#isIndexPart) {
      this.#problems.error(
        'nested-index',
        line,
        'This index is listed in another index, which Google does not follow.',
        'List its sitemaps in the outer index, or name this index in robots.txt instead.',
      );
    }
  }

  #takeXmlEntry(item: SitemapItem, node: XmlNode): void {
    // Some indexes put the URL straight into <sitemap>.
    const bareText = item.loc === '' ? node.text.trim() : '';
    if (bareText)
      this.#problems.error(
        'url-outside-loc',
        item.line,
        `${quoted(bareText)} is not inside a <loc>.`,
        'Put <loc> and </loc> around the URL.',
      );
    else if (item.loc === '')
      this.#problems.error(
        'url-missing',
        item.line,
        `A <${node.name}> has no URL in a <loc>.`,
        'Add <loc> with the full URL, or remove the entry.',
      );
    this.#checkEntryUrl(item);
    checkFields(node, item.kind, this.#context);
    if (item.kind === 'page') this.#extensions.check(node, item.loc);
  }

  #takeLine(item: SitemapItem): void {
    if (isFullUrl(item.loc) || PARTIAL_URL.test(item.loc)) this.#checkEntryUrl(item);
    else
      this.#problems.error(
        'not-a-url',
        item.line,
        `The line ${quoted(item.loc)} is not a URL.`,
        'Remove it. A text sitemap holds one full URL on each line, with no headings or comments.',
      );
  }

  #takeFeedItem(item: SitemapItem): void {
    const { loc, lastmod, line } = item;
    // A feed may hold items that are not pages.
    if (loc === '')
      this.#problems.warn(
        'feed-link-missing',
        line,
        'An item of the feed has no link, so it names no page.',
        'Give it a <link> with the full URL.',
      );
    this.#checkEntryUrl(item);
    if (lastmod && !toSitemapDate(lastmod)) {
      const example = this.#start?.format === 'rss' ? 'Sat, 20 Jul 2024 14:30:00 GMT' : '2024-07-20T14:30:00Z';
      this.#problems.warn(
        'feed-date-invalid',
        line,
        `The item's date ${quoted(lastmod)} cannot be read.`,
        `Write it as ${example}.`,
      );
    }
  }

  #checkEntryUrl({ loc, line }: SitemapItem): void {
    if (++this.#entries === MAX_SITEMAP_URLS + 1) {
      this.#problems.error(
        'too-many-entries',
        line,
        `The file has more than ${formatCount(MAX_SITEMAP_URLS)} entries.`,
        'Split it into several files, and list those in an index or in robots.txt.',
      );
    }
    const url = loc === '' ? undefined : checkUrl(loc, 'URL', line, this.#problems);
    if (url) this.#entryUrls.add(url, line);
  }
}
