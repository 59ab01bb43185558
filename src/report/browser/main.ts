// Connects the page table to its controls.
import { byId } from './dom.ts';
import { explain } from './explanation.ts';
import { loadPages, type Page } from './load.ts';
import { matching, sorted } from './query.ts';
import { drawRows, ROWS_SHOWN } from './table.ts';

function onSort(sort: (column: string, isDescending: boolean) => void): void {
  const headers = document.querySelectorAll<HTMLElement>('th[data-column]');
  for (const header of headers)
    header.addEventListener('click', () => {
      const isDescending = header.getAttribute('aria-sort') === 'ascending';
      for (const other of headers) other.removeAttribute('aria-sort');
      header.setAttribute('aria-sort', isDescending ? 'descending' : 'ascending');
      sort(header.dataset.column ?? '', isDescending);
    });
}

function connect(pages: Map<string, Page>): void {
  const search = byId('search', HTMLInputElement);
  const filter = byId('filter', HTMLSelectElement);
  const all = [...pages.values()];
  let ordered = all;
  let matches = all;
  let offset = 0;

  function showFrom(first: number): void {
    if (first < 0 || first >= Math.max(1, matches.length)) return;
    offset = first;
    drawRows(matches, offset, (page) => explain(page, pages));
  }
  function refresh(): void {
    matches = matching(ordered, filter.value, search.value);
    showFrom(0);
  }

  search.addEventListener('input', refresh);
  filter.addEventListener('change', refresh);
  byId('previous', HTMLElement).addEventListener('click', () => showFrom(offset - ROWS_SHOWN));
  byId('next', HTMLElement).addEventListener('click', () => showFrom(offset + ROWS_SHOWN));
  onSort((column, isDescending) => {
    ordered = sorted(all, column, isDescending);
    refresh();
  });
  // Some findings, such as a sitemap's own faults, belong to no row.
  const usefulFilters = new Set<string>();
  for (const { cause, isNew } of all.flatMap((page) => page.findings)) {
    usefulFilters.add(`cause:${cause.id}`);
    if (isNew) usefulFilters.add('new');
  }
  for (const link of document.querySelectorAll<HTMLElement>('[data-filter]')) {
    link.hidden = !usefulFilters.has(link.dataset.filter ?? '');
    link.addEventListener('click', () => {
      filter.value = link.dataset.filter ?? '';
      search.value = '';
      refresh();
    });
  }
  refresh();
}

async function start(): Promise<void> {
  const browser = byId('page-browser', HTMLElement);
  const notice = byId('table-notice', HTMLElement);
  const dialog = byId('explanation', HTMLDialogElement);
  byId('close', HTMLElement).addEventListener('click', () => dialog.close());
  const fallback = notice.textContent;
  notice.textContent = 'Loading the pages…';
  try {
    connect(await loadPages(browser.dataset.origin ?? ''));
    browser.hidden = false;
    notice.hidden = true;
  } finally {
    notice.textContent = fallback;
  }
}

await start();
