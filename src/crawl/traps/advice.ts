// The warning for each kind of trap, with a flag that settles it and that hides none of the real pages found so far.
import { shorten } from '../../model/text.ts';
import type { UrlFamily } from '../../url/families.ts';
import { withoutQuery } from '../../url/normalise.ts';
import { compilePattern, escapeWildcards } from '../../url/pattern.ts';

export interface CutUrl {
  base: string;
  path: string;
  family: UrlFamily;
  /** The paths of pages in any family that had content. */
  realPaths: string[];
}

const flagsFor = (patterns: string[]): string => patterns.map((pattern) => `--exclude '${pattern}'`).join(' ');

function isHarmless(pattern: string, realPaths: Iterable<string>): boolean {
  const matches = compilePattern(pattern);
  for (const path of realPaths) if (matches(path)) return false;
  return true;
}

const opening = ({ base, path, family }: CutUrl, what: string): string =>
  `URLs like ${shorten(family.shape, 100)} ${what}, so the crawl stopped following them, at ${shorten(base + path, 150)}.`;

export const paramAdvice = (name: string, { base, path }: CutUrl): string =>
  `The parameter ${name} multiplies the site's URLs and brings no new content, so the crawl stopped following ` +
  `URLs that differ only in it, such as ${shorten(base + path, 150)}. To settle it, add --ignore-param ${name}`;

export const multipliedAdvice = (name: string): string =>
  `Most URLs so far differ from another only in the parameter ${name}. Unless each is a page in its own right, add --ignore-param ${name}`;

/** `names` are the parameters that the barren families of the path have. */
export function familyAdvice(cut: CutUrl, names: string[]): string {
  const bare = escapeWildcards(withoutQuery(cut.path));
  const whole = cut.family.hasTokenInPath ? `${cut.family.pathShape.replaceAll('#', '*')}$` : `${bare}?`;
  const patterns = isHarmless(whole, cut.realPaths)
    ? [whole]
    : names.map((name) => `${bare}?*${escapeWildcards(name)}=`).filter((pattern) => isHarmless(pattern, cut.realPaths));
  return repeatAdvice(cut, patterns);
}

/** Takes the shortest pattern that hides no other page, since products may lie in folders below the listing. */
export function pathFilterAdvice(cut: CutUrl, otherPaths: () => Iterable<string>): string {
  const listing = cut.family.pathFilters?.listing ?? '';
  const separators = withoutQuery(cut.path).slice(listing.length).match(/[/+,]/g) ?? [];
  const candidates = separators.map((_, last) => escapeWildcards(listing) + separators.slice(0, last + 1).join('*'));
  const pattern = candidates.find((each) => isHarmless(each, cut.realPaths) && isHarmless(each, otherPaths()));
  return repeatAdvice(cut, pattern === undefined ? [] : [pattern]);
}

function repeatAdvice(cut: CutUrl, patterns: string[]): string {
  const fix =
    patterns.length > 0
      ? `To settle it, add ${flagsFor(patterns)}`
      : 'Real pages have URLs of the same form, so no pattern can tell them apart. Mark the links to the others nofollow.';
  return `${opening(cut, 'keep repeating other pages')} ${fix}`;
}

/** `firstEmptyPath` is the page at which the series runs out. */
export function seriesAdvice(cut: CutUrl, firstEmptyPath: string): string {
  const start = `${opening(cut, 'go on past the last item')} The site should answer 404 there, or drop the link.`;
  const whole = `${escapeWildcards(withoutQuery(cut.path))}?`;
  if (cut.family.series?.kind === 'calendar' && cut.path.includes('?') && isHarmless(whole, cut.realPaths))
    return `${start} To settle it, add ${flagsFor([whole])}`;
  // A pattern for the whole series would hide its real pages too.
  return `${start} To settle it for as long as no item lies further on, add ${flagsFor([`${escapeWildcards(firstEmptyPath)}$`])}`;
}
