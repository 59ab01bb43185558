// What the report says of a URL for which it has no row.
import { formatCount } from '../../model/text.ts';
import { element } from './dom.ts';
import { readable } from './readable.ts';
import type { SiteRow } from './rows.ts';

const shellQuoted = (text: string): string => `'${text.replaceAll("'", '%27')}'`;

function meaning(isOnSite: boolean, site: SiteRow): [heading: string, text: string] {
  if (!isOnSite) return ['This address is on another site.', `The audit covers only ${site.shownOrigin}.`];
  if (site.omittedPages > 0)
    return [
      'This address is not in the table.',
      `It may be among the ${formatCount(site.omittedPages)} that only pages.csv has. If not, the crawl never saw it.`,
    ];
  return [
    'The crawl never saw this address.',
    site.isComplete
      ? 'No link that it followed and no sitemap leads there, so search engines are unlikely to find it. If the page exists, link to it and list it in the sitemap.'
      : 'Either no link and no sitemap leads there, or it lies in a part of the site that this audit did not reach.',
  ];
}

export function unseenNote(url: string, isOnSite: boolean, site: SiteRow): HTMLElement[] {
  const [heading, text] = meaning(isOnSite, site);
  return [
    element('p', '', element('b', '', heading), ' ', text),
    element('p', '', 'To check it now, run:'),
    element('code', 'command', `sitetrawl explain ${shellQuoted(readable(url))}`),
  ];
}
