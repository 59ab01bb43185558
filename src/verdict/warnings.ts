// What a crawl's oddities mean for the user, and what to do about each.
import { MAX_HTML_BYTES, MAX_REDIRECTS, MAX_URL_LENGTH, MIB } from '../model/limits.ts';
import { describeFault, isUnchecked } from '../model/page.ts';
import { counted, formatCount, shorten } from '../model/text.ts';
import { patternLike } from '../url/traps.ts';
import type { Oddities, Oddity, Sighting } from './crawl-issues.ts';

const evidenceOf = ({ page }: Sighting): string => {
  if (page.kind === 'skipped') return page.evidence;
  return isUnchecked(page) ? describeFault(page) : '';
};

const such = ({ count, url }: Sighting, noun: string): string =>
  `${counted(count, noun)}${count === 1 ? ':' : ', such as'} ${shorten(url, 150)}`;

const WARNINGS: Partial<Record<Oddity, (sighting: Sighting) => string>> = {
  unchecked: (seen) => `No trustworthy answer came for ${such(seen, 'URL')} (${evidenceOf(seen)}).`,
  'max-pages': (seen) =>
    `The page limit kept out ${counted(seen.count, 'URL')} (${evidenceOf(seen)}). Raise it to get them.`,
  'max-depth': (seen) =>
    `The depth limit kept out ${such(seen, 'URL')} (${evidenceOf(seen)}). Raise it, or if such URLs never end, add --exclude '${patternLike(seen.url)}'.`,
  trap: (seen) =>
    `A crawl trap was cut at ${such(seen, 'URL')} (${evidenceOf(seen)}). Correct the relative link that makes it, or add --exclude '${patternLike(seen.url)}'.`,
  'redirect-limit': (seen) =>
    `The limit of ${MAX_REDIRECTS} redirects in a row kept out ${such(seen, 'URL')}. Link to the final address.`,
  truncated: (seen) =>
    `Only the first ${MAX_HTML_BYTES / MIB} MiB were read of ${such(seen, 'page')}. Links past that limit were missed.`,
  'overlong-links': (seen) =>
    `Links over the limit of ${formatCount(MAX_URL_LENGTH)} characters were left out of ${such(seen, 'page')}.`,
  'canonical-origin': (seen) => {
    const origin = seen.page.kind === 'document' ? seen.page.canonicalOrigin : '';
    return `The canonical spells the site as ${origin} on ${such(seen, 'page')}. If that is its real address, crawl that, or add --public-url ${origin}.`;
  },
};

/** `kept` is the number of unchecked pages that keep their entries. */
export function warningsFor(oddities: Oddities, kept = 0): string[] {
  return Object.entries(WARNINGS).flatMap(([oddity, describe]) => {
    const sighting = oddities.get(oddity as Oddity);
    if (!sighting) return [];
    const keeping =
      oddity === 'unchecked' && kept > 0
        ? ` ${counted(kept, 'entry stays', 'entries stay')} listed for up to 7 days.`
        : '';
    return [describe(sighting) + keeping];
  });
}
