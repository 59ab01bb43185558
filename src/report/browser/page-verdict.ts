// The top of a page's dialog: where it stands, as each engine sees it, and what to do.

import type { EngineVerdict, EngineVerdicts } from '../../model/audit.ts';
import { REASONS } from '../../model/reasons.ts';
import { type Child, element, evidenceNote, sentence } from './dom.ts';
import type { Audit, Page, PageFinding } from './load.ts';
import { pageLink } from './page-link.ts';
import { toneOf } from './verdicts.ts';

function meaningOf({ standing, wanted }: Page): string {
  switch (standing) {
    case 'indexable':
      return 'Nothing that the crawl found keeps this page out of Google.';
    case 'closed':
      return wanted
        ? 'The site seems to want this page in search, and yet tells Google to leave it out.'
        : 'The site tells Google to leave this page out. That is fine if you meant it.';
    case 'lost':
      return 'Google finds no page here that it can index.';
    case 'variant':
      return 'This address is no page of its own, so nothing is lost when search leaves it out.';
    case 'unchecked':
      return 'The audit did not get to see this page, so nothing is known against it.';
  }
}

function engineRow(name: string, { indexable, reason, evidence }: EngineVerdict): HTMLElement {
  const verdict = indexable ? 'Can index it' : REASONS[reason ?? 'not-checked'].label;
  const proof = evidence ? evidenceNote(evidence) : '';
  return element('div', '', element('dt', '', name), element('dd', '', verdict, proof));
}

function engineRows({ googlebot, bingbot }: EngineVerdicts): HTMLElement[] {
  const agree = googlebot.reason === bingbot.reason && googlebot.evidence === bingbot.evidence;
  if (agree) return [engineRow('Google and Bing', googlebot)];
  return [engineRow('Google', googlebot), engineRow('Bing', bingbot)];
}

export function verdictBox(page: Page, engines: EngineVerdicts, audit: Audit): HTMLElement {
  const rows = engineRows(engines);
  if (page.target !== null && page.target !== page.path) {
    const target = audit.pageAt.get(page.target);
    const verdict = target ? element('p', `evidence verdict ${toneOf(target)}`, target.verdict) : '';
    const value = element('dd', '', pageLink(page.target, audit), verdict);
    rows.push(element('div', '', element('dt', '', 'Leads to'), value));
  }
  return element(
    'div',
    `verdict-box ${toneOf(page)}`,
    element('p', 'verdict large', page.verdict),
    element('p', '', meaningOf(page)),
    element('dl', 'engines', ...rows),
  );
}

function findingNote({ cause, evidence, fix, isNew }: PageFinding): HTMLElement {
  const heading = element('h4', '', element('span', `badge ${cause.severity}`, cause.severity), ' ', cause.title);
  if (isNew) heading.append(' ', element('span', 'badge new', 'new'));
  const fixNote = element('p', '', element('b', '', 'Fix: '), ...sentence(fix));
  return element('div', 'page-finding', heading, evidenceNote(evidence), fixNote);
}

/** The finding that keeps the page out comes first, since no other advice helps until it is mended. */
export function findingNotes({ findings }: Page, { googlebot, bingbot }: EngineVerdicts): Child[] {
  if (findings.length === 0) return [];
  const isCause = ({ cause }: PageFinding) => Number(cause.rule === (googlebot.reason ?? bingbot.reason));
  const ordered = findings.toSorted((a, b) => isCause(b) - isCause(a));
  return [element('h3', '', 'What to do'), ...ordered.map(findingNote)];
}
