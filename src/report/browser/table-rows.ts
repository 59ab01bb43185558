// One row of the page table.
import { SEVERITIES } from '../../model/audit.ts';
import { formatCount } from '../../model/text.ts';
import { type Child, element } from './dom.ts';
import type { Audit, Page } from './load.ts';
import { pageLink } from './page-link.ts';
import { toneOf } from './verdicts.ts';

export const figure = (value: number | null): string => (value === null ? '–' : formatCount(Math.round(value)));

function findingsBadge({ findings }: Page): Child {
  const worst = SEVERITIES.find((severity) => findings.some(({ cause }) => cause.severity === severity));
  if (!worst) return '';
  const badge = element('span', `badge ${worst}`, formatCount(findings.length));
  badge.title = findings.map(({ cause }) => `${cause.severity}: ${cause.title}`).join('\n');
  return badge;
}

function cellContent(column: string | undefined, page: Page, audit: Audit): Child[] {
  switch (column) {
    case 'url':
      return [pageLink(page.path, audit), element('span', 'page-title', element('bdi', '', page.title ?? ''))];
    case 'verdict':
      return [element('span', `verdict ${toneOf(page)}`, page.verdict)];
    case 'status':
      return [figure(page.status)];
    case 'sitemap':
      return [page.inSitemap ? 'Yes' : 'No'];
    case 'depth':
      return [figure(page.depth)];
    case 'links':
      return [figure(page.linksIn)];
    case 'score':
      return [figure(page.linkScore)];
    case 'clicks':
      return [figure(page.clicks)];
    default:
      return [findingsBadge(page)];
  }
}

/** It has a cell for each of the table's `headers`, with the same classes. */
export function tableRow(page: Page, headers: HTMLElement[], audit: Audit): HTMLElement {
  const cells = headers.map(({ className, classList, dataset, ariaSort, textContent }) => {
    const cell = element('td', className, ...cellContent(dataset.column, page, audit));
    // A phone leaves such a column out, unless the rows are sorted by it.
    if (ariaSort && (classList.contains('wide') || classList.contains('widest')))
      cell.dataset.sortedBy = textContent ?? '';
    return cell;
  });
  const row = element('tr', '', ...cells);
  row.dataset.path = page.path;
  return row;
}
