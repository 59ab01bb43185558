// Compares a rendered page with the one that the server sent, and joins the facts of the two.

import { directiveFor } from '../../model/directive.ts';
import type { DocumentPage, PageDetails, PageUrl, RenderedFacts } from '../../model/page.ts';
import type { Visit } from '../../model/visit.ts';

/** Less than this is a clock, a counter or the label of a button. */
const MIN_ADDED_TEXT_BYTES = 100;

export const linksOf = ({ links = [], nofollowLinks = [] }: Visit): PageUrl[] => [...links, ...nofollowLinks];

/** All that decides whether a page is listed, besides its content. */
const signalsOf = ({ directives, canonical, errorTitle }: DocumentPage): string =>
  JSON.stringify([directives, canonical?.url, errorTitle]);

export interface RenderingNotes extends Required<Pick<PageDetails, 'requests' | 'largeScripts'>> {
  /** It was rendered only to see whether its scripts add to it. */
  isSample: boolean;
  servedTextBytes: number;
  /** Describes a request of the page's scripts that failed. */
  failedPart?: string;
}

export function renderedVisitOf(served: Visit, rendered: Visit, notes: RenderingNotes): Visit {
  const [before, after] = [served.page, rendered.page];
  if (before.kind !== 'document' || after.kind !== 'document') return { ...rendered, scripts: served.scripts };
  const servedLinks = new Set(linksOf(served));
  const scriptLinks = linksOf(rendered).filter((link) => !servedLinks.has(link));
  const addsText = (after.textBytes ?? 0) - (before.textBytes ?? 0) >= MIN_ADDED_TEXT_BYTES;
  const adds = scriptLinks.length > 0 || addsText || signalsOf(before) !== signalsOf(after);
  const facts: RenderedFacts = {
    servedTextBytes: notes.servedTextBytes,
    scriptLinks: scriptLinks.length,
    firstScriptLink: scriptLinks[0],
    servedCanonical: before.canonical?.url,
    servedNoindex: directiveFor(before.directives, 'noindex', '*', before.fetchedAtMs) ? true : undefined,
    adds: adds || undefined,
  };
  const detailsOf = ({ details }: DocumentPage): PageDetails | undefined =>
    details && {
      ...details,
      requests: notes.requests.filter((url) => !details.resources.includes(url)),
      largeScripts: notes.largeScripts,
    };
  // It must compare with the nights on which it is not in the sample.
  if (notes.isSample && !adds) return { ...served, page: { ...before, rendered: facts, details: detailsOf(before) } };

  const page: DocumentPage = {
    ...after,
    failedPart: notes.failedPart ?? after.failedPart ?? before.failedPart,
    // The headers describe the shell, which stays the same while the content changes. A 304 would also hide a script's repair.
    validators: undefined,
    headerDate: !adds && after.fingerprint === before.fingerprint ? before.headerDate : undefined,
    fingerprintMethod: ['rendered', after.fingerprintMethod].filter(Boolean).join(' '),
    shell: scriptLinks.length === 0 ? after.shell : undefined,
    rendered: facts,
    details: detailsOf(after),
  };
  return { ...rendered, page, scripts: served.scripts };
}
