import { formatCount } from '../model/text.ts';
import type { Linkers, PageView, SiteView } from './rule.ts';

/** `a, b, c and 12 more`. */
export const someOf = (names: string[], total: number): string =>
  names.join(', ') + (total > names.length ? ` and ${formatCount(total - names.length)} more` : '');

export const describeLinkers = ({ followed, nofollow, names }: Linkers): string =>
  `linked from ${someOf(names, followed + nofollow)}`;

export const publishedIn = ({ published }: PageView, { sitemaps }: SiteView): string =>
  `listed in ${sitemaps[published?.file ?? 0]?.url}`;
