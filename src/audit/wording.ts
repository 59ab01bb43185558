import { formatCount } from '../model/text.ts';
import type { Hit, Linkers, PageView, SiteView } from './rule.ts';

/** `a, b, c and 12 more`. */
export const someOf = (names: string[], total: number): string =>
  names.join(', ') + (total > names.length ? ` and ${formatCount(total - names.length)} more` : '');

const LINKERS_NAMED = 3;

export const describeLinkers = ({ followed, nofollow, names }: Linkers): string =>
  `linked from ${someOf(names.slice(0, LINKERS_NAMED), followed + nofollow)}`;

/** `hit`, with the pages that link to its URL. */
export const withLinkers = (hit: Hit, linkers: Linkers | undefined): Hit =>
  linkers ? { ...hit, evidence: `${hit.evidence}; ${describeLinkers(linkers)}`, sources: linkers.names } : hit;

export const publishedIn = ({ published }: PageView, { sitemaps }: SiteView): string =>
  `listed in ${sitemaps[published?.file ?? 0]?.url}`;
