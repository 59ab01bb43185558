// The dialog that explains one page.
import { DATE_SOURCES } from '../../model/content-history.ts';
import { FOUND_BY } from '../../model/sources.ts';
import { byId, type Child, element, urlText } from './dom.ts';
import type { Audit, Page } from './load.ts';
import { siteLink } from './page-link.ts';
import { addressesLeadingHere, linkingPages, similarPages, wayFromStart } from './page-relations.ts';
import { findingNotes, verdictBox } from './page-verdict.ts';
import { type DetailRow, withOrigin } from './rows.ts';
import { figure } from './table-rows.ts';
import { rowAt } from './unpack.ts';
import { unseenNote } from './unseen.ts';

function factList(page: Page, { words }: DetailRow): HTMLElement {
  const facts: [term: string, value: string | false][] = [
    ['Status', page.status === null ? 'None' : String(page.status)],
    ['In the sitemap', page.inSitemap ? 'Yes' : 'No'],
    ['Depth', page.depth !== null && figure(page.depth)],
    ['Link score', page.linkScore !== null && `${figure(page.linkScore)} of 100`],
    ['Words', words !== null && figure(words)],
    ['Clicks from Google', page.clicks !== null && figure(page.clicks)],
  ];
  const pairs = facts.map(([term, value]) =>
    value ? element('div', '', element('dt', '', term), element('dd', '', value)) : '',
  );
  return element('dl', 'facts', ...pairs);
}

function dateNote({ standing }: Page, { lastmod, dateSource }: DetailRow): Child {
  if (lastmod === null || dateSource === null)
    return standing === 'indexable' ? element('p', 'aside', 'No date of its last change is known.') : '';
  // The day is the site's own, so it is not moved to another time zone.
  const day = new Date(lastmod.slice(0, 10)).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
  return element('p', 'aside', `Last changed on ${day}, going by ${DATE_SOURCES[dateSource]}.`);
}

async function bodyOf(page: Page, audit: Audit): Promise<Child[]> {
  const details = await rowAt('details', page.index);
  return [
    verdictBox(page, details.engines, audit),
    ...findingNotes(page, details.engines),
    factList(page, details),
    dateNote(page, details),
    details.foundBy ? element('p', 'aside', `It was found ${FOUND_BY[details.foundBy]}.`) : '',
    ...linkingPages(page, details, audit),
    ...(await wayFromStart(page, details.linkedFrom, audit)),
    ...similarPages(page, audit),
    ...addressesLeadingHere(page, audit),
  ];
}

export class Explanation {
  readonly #dialog = byId('explanation', HTMLDialogElement);
  readonly #audit: Audit;
  #path = '';

  /** `onClose` is called when the reader closes the dialog, and not when `show` does. */
  constructor(audit: Audit, onClose: () => void) {
    this.#audit = audit;
    byId('close', HTMLElement).addEventListener('click', () => this.#dialog.close());
    this.#dialog.addEventListener('close', () => {
      if (this.#path === '' || this.#dialog.open) return;
      this.#path = '';
      onClose();
    });
  }

  /** An empty `path` closes the dialog. */
  async show(path: string): Promise<void> {
    if (path === this.#path) return;
    this.#path = path;
    if (path === '') return this.#dialog.close();
    const { site, pageAt } = this.#audit;
    const page = pageAt.get(path);
    const url = withOrigin(path, site.origin);
    const body = page ? await bodyOf(page, this.#audit) : unseenNote(url, path.startsWith('/'), site);
    // The reader may have moved on while the page's rows were unpacked.
    if (path !== this.#path) return;
    const title = page?.title ? [element('bdi', '', page.title)] : urlText(path);
    byId('explanation-title', HTMLElement).replaceChildren(element('span', '', ...title));
    byId('explanation-body', HTMLElement).replaceChildren(siteLink(url, withOrigin(path, site.shownOrigin)), ...body);
    if (!this.#dialog.open) this.#dialog.showModal();
    byId('close', HTMLElement).focus();
    this.#dialog.scrollTop = 0;
  }
}
