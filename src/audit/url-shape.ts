// Sorts URLs into kinds, such as /blog/* and /N/N/, by their paths alone.

import { withoutQuery } from '../url/normalise.ts';
import { isPageFolder, pageNumberOf } from '../url/pagination.ts';

/** The first folder and the parameters' names stay. A number becomes `N`, and any other name `*`. */
export function shapeOf(path: string): string {
  const bare = withoutQuery(path);
  const segments = bare.split('/').filter(Boolean);
  const shapes = segments.map((segment, at) => {
    if (/^\d+$/.test(segment)) return 'N';
    return at < segments.length - 1 && (at === 0 || isPageFolder(segment)) ? segment : '*';
  });
  const names = [...new URLSearchParams(path.slice(bare.length)).keys()];
  return `/${shapes.join('/')}${names.length > 0 ? `?${names.join('&')}` : ''}`;
}

/** Date archives and the later pages of listings and articles, which sitemaps leave out on purpose however few there are. */
export const isArchiveShape = (shape: string): boolean =>
  /\/(?:N|\*)\/N$|[?&]m(?:&|$)|^\/(?:tag|category|author)\//i.test(shape) ||
  pageNumberOf(shape.replace(/\/N$/, '/2').replace(/([?&])(?!p(?:&|$))([^&]+)/g, '$1$2=2')) !== undefined;

const MAX_SHAPES = 50_000;

/** For each shape, how many URLs the published sitemaps list, and how many indexable pages they lack. */
export class ShapeCounts {
  readonly #counts = new Map<string, { listed: number; unlisted: number }>();

  add(path: string, isListed: boolean): void {
    const shape = shapeOf(path);
    const counts = this.#counts.get(shape) ?? { listed: 0, unlisted: 0 };
    if (this.#counts.size < MAX_SHAPES) this.#counts.set(shape, counts);
    counts[isListed ? 'listed' : 'unlisted']++;
  }

  get(shape: string): { listed: number; unlisted: number } | undefined {
    return this.#counts.get(shape);
  }
}
