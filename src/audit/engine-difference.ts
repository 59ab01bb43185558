// How the answer to a request under Googlebot's name differs from the answer to ours.

import { describeFailure } from '../model/answers.ts';
import { directiveFor } from '../model/directive.ts';
import type { DocumentPage, Page } from '../model/page.ts';
import { formatCount } from '../model/text.ts';
import type { Site } from '../url/site.ts';
import { describeRedirect } from '../verdict/page-checks.ts';
import type { Hit } from './rule.ts';

/** A phone's layout, an advert or a list of related pages takes less away than this. */
const MIN_SHARE_OF_TEXT = 0.5;
const MIN_MISSING_BYTES = 200;

function describeAnswer(page: Page, site: Site): string {
  switch (page.kind) {
    case 'document':
      return 'a page with HTTP 200';
    case 'redirect':
      return describeRedirect(page, site);
    case 'other-content':
      return `HTTP ${page.status} with ${page.contentType || 'no page'}`;
    case 'skipped':
      return page.evidence;
    default:
      return describeFailure(page);
  }
}

const contrast = (theirs: string, ours: string): string => `as Googlebot: ${theirs}; as sitetrawl: ${ours}`;

function documentDifference(ours: DocumentPage, theirs: DocumentPage): Hit | undefined {
  for (const rule of ['noindex', 'nofollow'] as const) {
    const [own, other] = [ours, theirs].map((page) =>
      directiveFor(page.directives, rule, 'googlebot', page.fetchedAtMs),
    );
    if (Boolean(own) === Boolean(other)) continue;
    const evidence = contrast(other?.source ?? `no ${rule}`, own?.source ?? `no ${rule}`);
    return { cause: 'another robots directive', evidence, keepsPageOut: rule === 'noindex' && other !== undefined };
  }
  if (ours.canonical?.url !== theirs.canonical?.url) {
    const evidence = contrast(
      theirs.canonical?.source ?? 'no other canonical',
      ours.canonical?.source ?? 'no other canonical',
    );
    return { cause: 'another canonical', evidence, keepsPageOut: theirs.canonical !== undefined };
  }
  const ourBytes = ours.details?.textBytes ?? 0;
  const theirBytes = theirs.details?.textBytes ?? 0;
  if (theirBytes >= ourBytes * MIN_SHARE_OF_TEXT || ourBytes - theirBytes < MIN_MISSING_BYTES) return undefined;
  return {
    cause: 'much less content',
    evidence: contrast(`${formatCount(theirBytes)} bytes of main text`, formatCount(ourBytes)),
  };
}

export function differenceBetween(ours: Page, theirs: Page, site: Site): Hit | undefined {
  if (ours.kind === 'document' && theirs.kind === 'document') return documentDifference(ours, theirs);
  const ourAnswer = describeAnswer(ours, site);
  const theirAnswer = describeAnswer(theirs, site);
  if (ourAnswer === theirAnswer) return undefined;
  const evidence = contrast(theirAnswer, ourAnswer);
  // Many firewalls refuse only false Googlebots, so a refusal is not counted as a lost page.
  return theirs.kind === 'redirect'
    ? { cause: 'a redirect', evidence, keepsPageOut: true }
    : { cause: 'another status', evidence };
}
