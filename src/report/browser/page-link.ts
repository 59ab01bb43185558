// Links from the report's text to its pages and to the table.
import { element, urlText } from './dom.ts';
import { allFilters, countMatches } from './filters.ts';
import type { Audit, Page } from './load.ts';
import { foldersOf, isWebUrl, withOrigin, withoutOrigin } from './rows.ts';
import { parseView, viewHash } from './view.ts';

/** Opens the URL itself, in a new tab. */
export function siteLink(url: string, shown: string): HTMLAnchorElement {
  const link = element('a', 'url', ...urlText(shown));
  if (isWebUrl(url)) Object.assign(link, { href: url, target: '_blank', rel: 'noreferrer' });
  return link;
}

/** Opens the page's dialog, or the URL itself when the report has no row for it. */
export function pageLink(path: string, { pageAt, site }: Audit): HTMLAnchorElement {
  if (!pageAt.has(path)) return siteLink(withOrigin(path, site.origin), path);
  const link = element('a', 'url', ...urlText(path));
  link.href = viewHash({ url: path });
  return link;
}

function foldersHolding(pages: Page[]): Set<string> {
  const innermost = new Set(pages.map(({ path }) => path.slice(0, path.lastIndexOf('/') + 1)));
  return new Set([...innermost].flatMap(foldersOf));
}

/** Gives the written links their targets in the table, and takes away those that would show no row. */
export function connectLinks(audit: Audit): void {
  for (const link of document.querySelectorAll('a.url')) {
    const path = withoutOrigin(link.getAttribute('href') ?? '', audit.site.origin);
    if (audit.pageAt.has(path)) link.setAttribute('href', viewHash({ url: path }));
  }

  const filters = allFilters(audit);
  const counts = countMatches(audit.pages);
  const foldersByFilter = new Map<string, Set<string>>();
  function matchesIn(folder: string, name: string): boolean {
    const folders =
      foldersByFilter.get(name) ?? foldersHolding(audit.pages.filter((page) => filters.get(name)?.passes(page)));
    foldersByFilter.set(name, folders);
    return folders.has(folder);
  }
  for (const link of document.querySelectorAll<HTMLAnchorElement>('a[data-view]')) {
    const hash = link.dataset.view ?? '';
    const { show, folder } = parseView(hash);
    if (folder ? !matchesIn(folder, show) : !counts.has(show)) continue;
    link.href = hash;
    link.hidden = false;
  }
}
