// What a page has only once its scripts have run.

import { directiveFor } from '../model/directive.ts';
import type { DocumentPage } from '../model/page.ts';
import { counted, formatCount } from '../model/text.ts';
import type { Site } from '../url/site.ts';
import type { Hit } from './rule.ts';

/** Scripts that add a clock or a banner leave most of the text as it was served. */
const MIN_SERVED_SHARE = 0.5;
const MIN_ADDED_BYTES = 200;

/** The differences between the served and the rendered page, the gravest first. */
export function renderingDifferences(
  page: DocumentPage,
  site: Site,
  nowMs: number,
): Required<Pick<Hit, 'cause' | 'evidence'>>[] {
  const { rendered, canonical, details } = page;
  if (!rendered) return [];
  const { servedTextBytes, scriptLinks, firstScriptLink, servedCanonical, servedNoindex = false } = rendered;
  const noindex = directiveFor(page.directives, 'noindex', '*', nowMs);
  const textBytes = details?.textBytes ?? 0;
  const lacksText =
    servedTextBytes < textBytes * MIN_SERVED_SHARE &&
    (servedTextBytes < 50 || textBytes - servedTextBytes > MIN_ADDED_BYTES);
  const named = (url: string | undefined): string => {
    const own = url === undefined ? undefined : site.parse(url);
    return own ? site.publicUrlOf(own) : (url ?? 'no other URL');
  };

  const differences = {
    'a noindex that a script removes':
      servedNoindex && !noindex && 'the served HTML says noindex, so Google may never run the script that removes it',
    'a noindex that a script adds': !servedNoindex && noindex && `${noindex.source} is there only after rendering`,
    'a canonical that a script sets':
      servedCanonical !== canonical?.url &&
      `the canonical names ${named(servedCanonical)} as served, and ${named(canonical?.url)} after rendering`,
    'content that scripts make':
      lacksText &&
      `the main content has ${counted(servedTextBytes, 'character')} as served, and ${formatCount(textBytes)} after rendering`,
    'links that scripts make':
      scriptLinks > 0 &&
      `${counted(scriptLinks, 'link exists', 'links exist')} only after rendering, such as to ${named(firstScriptLink)}`,
  };
  return Object.entries(differences).flatMap(([cause, evidence]) => (evidence ? { cause, evidence } : []));
}
