import { MAX_SITEMAP_URLS } from '../../model/limits.ts';
import { type ProblemList, quoted } from '../../model/problem-list.ts';
import { normaliseEscapes, parseHttpUrl } from '../../url/normalise.ts';

/** A 53-bit hash. Storing the URL would keep a whole chunk of the file in memory, since V8's substrings share it. */
function hashOf(text: string): number {
  let low = 0x811c9dc5;
  let high = text.length;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ unit, 0x5bd1e995);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Checks each entry's URL against the place where the file is served, and against the URLs before it. */
export class EntryUrlChecker {
  readonly #problems: ProblemList;
  readonly #scope: { origin: string; folder: string } | undefined;
  readonly #firstLines = new Map<number, number>();
  #firstOrigin: string | undefined;

  /** Without `servedAt`, the location rule is not applied. */
  constructor(problems: ProblemList, servedAt?: string) {
    this.#problems = problems;
    const url = servedAt ? parseHttpUrl(servedAt) : undefined;
    this.#scope = url && { origin: url.origin, folder: normaliseEscapes(new URL('.', url).pathname) };
  }

  add(url: URL, line: number): void {
    const { href } = url;
    this.#checkLocation(url, line);
    if (href.includes('#')) {
      this.#problems.warn(
        'url-fragment',
        line,
        `The URL ${quoted(href)} has a fragment, which search engines ignore.`,
        'Remove the # and what follows it.',
      );
    }
    const hash = hashOf(href);
    const firstLine = this.#firstLines.get(hash);
    if (firstLine !== undefined) {
      this.#problems.warn(
        'url-repeated',
        line,
        `The URL ${quoted(href)} is already listed on line ${firstLine}.`,
        'List each URL once.',
      );
    } else if (this.#firstLines.size < MAX_SITEMAP_URLS) this.#firstLines.set(hash, line);
  }

  #checkLocation(url: URL, line: number): void {
    const { origin } = url;
    const scope = this.#scope;
    this.#firstOrigin ??= origin;
    if (!scope) {
      if (origin === this.#firstOrigin) return;
      const message = `The URL ${quoted(url.href)} is not on ${quoted(this.#firstOrigin)}, as the first entry is.`;
      this.#problems.error(
        'mixed-hosts',
        line,
        message,
        'Use one scheme and host throughout, and give each other host its own sitemap.',
      );
    } else if (origin !== scope.origin) {
      const message = `The URL ${quoted(url.href)} is not on ${quoted(scope.origin)}, where the sitemap is.`;
      this.#problems.error(
        'other-host',
        line,
        message,
        "Use the sitemap's own scheme and host, or name the sitemap in the robots.txt of the site that it lists.",
      );
    } else if (scope.folder !== '/' && !normaliseEscapes(url.pathname).startsWith(scope.folder)) {
      const message = `The URL ${quoted(url.href)} is outside the sitemap's folder, ${quoted(scope.folder)}.`;
      this.#problems.error(
        'outside-folder',
        line,
        message,
        'Move the sitemap to the root of the site, or name it in robots.txt.',
      );
    }
  }
}
