// Draws one screenful of rows.
import { byId, element, numeral } from './dom.ts';
import type { Page } from './load.ts';
import { toneOf, verdictOf } from './query.ts';

export const ROWS_SHOWN = 25;

function tableRow(page: Page, open: (page: Page) => void): HTMLElement {
  const [worst] = page.findings;
  const row = element(
    'tr',
    '',
    element('td', '', element('button', 'url', page.path), element('span', 'page-title', page.title ?? '')),
    element('td', '', element('span', `verdict ${toneOf(page)}`, verdictOf(page))),
    element('td', 'number wide', String(page.status ?? '–')),
    element('td', 'number wide', page.inSitemap ? 'Yes' : 'No'),
    element('td', 'number wide', String(page.depth ?? '–')),
    element('td', 'number wide', numeral(page.inboundLinks)),
    element(
      'td',
      'number',
      worst ? element('span', `badge ${worst.cause.severity}`, numeral(page.findings.length)) : '',
    ),
  );
  row.addEventListener('click', () => open(page));
  return row;
}

export function drawRows(pages: Page[], offset: number, open: (page: Page) => void): void {
  const shown = pages.slice(offset, offset + ROWS_SHOWN);
  const end = offset + shown.length;
  byId('rows', HTMLElement).replaceChildren(...shown.map((page) => tableRow(page, open)));
  byId('range', HTMLElement).textContent =
    shown.length > 0 ? `${numeral(offset + 1)}–${numeral(end)} of ${numeral(pages.length)}` : 'No page matches.';
  // A button that is `disabled` would drop the keyboard's focus.
  byId('previous', HTMLElement).setAttribute('aria-disabled', String(offset === 0));
  byId('next', HTMLElement).setAttribute('aria-disabled', String(end === pages.length));
}
