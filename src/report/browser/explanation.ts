// One page's verdict, the links that lead to it, and its findings.
import { byId, element, numeral } from './dom.ts';
import type { Page, PageFinding } from './load.ts';
import { toneOf, verdictOf } from './query.ts';
import { isWebUrl } from './rows.ts';

/** From the seed, or from as far back as the embedded pages reach. */
function pathTo(page: Page, pages: Map<string, Page>): string[] {
  const urls = new Set([page.url]);
  for (let url = page.linkedFrom; url !== null && !urls.has(url); url = pages.get(url)?.linkedFrom ?? null)
    urls.add(url);
  return [...urls].reverse();
}

function linkPath(page: Page, pages: Map<string, Page>): HTMLElement {
  if (page.depth === null && page.linkedFrom === null)
    return element('p', '', 'No followed link leads here from the start page.');
  if (page.linkedFrom === null) return element('p', '', 'The crawl starts here.');
  const steps = pathTo(page, pages).map((url) =>
    element('li', '', pages.get(url)?.path ?? `${url} (not in this table; pages.csv has the steps before it)`),
  );
  return element('ol', 'link-path', ...steps);
}

function findingNote({ cause, evidence, fix, isNew }: PageFinding): HTMLElement {
  const heading = element('h4', '', element('span', `badge ${cause.severity}`, cause.severity), ' ', cause.title);
  if (isNew) heading.append(' ', element('span', 'badge new', 'new'));
  const fixNote = element('p', '', element('b', '', 'Fix: '), fix);
  return element('div', 'page-finding', heading, element('p', 'evidence', evidence), fixNote);
}

function factsOf(page: Page): HTMLElement {
  const facts = {
    Status: page.status === null ? 'None' : String(page.status),
    'In the sitemap': page.inSitemap ? 'Yes' : 'No',
    Clicks: page.depth === null ? '–' : numeral(page.depth),
    'Links in': numeral(page.inboundLinks),
  };
  const pairs = Object.entries(facts).map(([term, value]) =>
    element('div', '', element('dt', '', term), element('dd', '', value)),
  );
  return element('dl', 'facts', ...pairs);
}

export function explain(page: Page, pages: Map<string, Page>): void {
  const address = element('a', 'url', page.url);
  if (isWebUrl(page.url)) Object.assign(address, { href: page.url, target: '_blank', rel: 'noreferrer' });
  byId('explanation-title', HTMLElement).textContent = page.title || page.path;
  byId('explanation-body', HTMLElement).replaceChildren(
    address,
    element('p', `verdict large ${toneOf(page)}`, verdictOf(page)),
    page.evidence ? element('p', 'evidence', page.evidence) : '',
    factsOf(page),
    element('h3', '', 'How it is reached'),
    linkPath(page, pages),
    element('h3', '', 'Findings'),
    ...(page.findings.length > 0 ? page.findings.map(findingNote) : [element('p', '', 'None in this report.')]),
  );
  byId('explanation', HTMLDialogElement).showModal();
}
