// What the site's stored runs know of one URL. Only a whole crawl can tell how a page is linked.

import type { Blocks } from '../../model/blocks.ts';
import type { Lessons } from '../../model/lessons.ts';
import type { AcceptedRun, UrlRecord } from '../../model/record.ts';
import { type Checks, checkFor, type FailedCheck, verdictFor } from '../../model/verdict.ts';
import type { SiteRecord } from '../../store/site-record.ts';
import { withoutQuery } from '../../url/normalise.ts';
import { pageNumberOf } from '../../url/pagination.ts';
import { stemOf } from '../../url/shapes.ts';
import { sawAllLinks } from '../../verdict/coverage.ts';

export interface StoredUrl {
  run: AcceptedRun;
  /** Absent when the run did not know the URL. */
  record?: UrlRecord;
  /** The paths of the pages that it may be a duplicate of. */
  possibleOriginals: string[];
  /** For a duplicate, what the page that it repeats held. */
  originalBlocks?: Blocks;
  lessons: Lessons;
}

/** The usual shorter spellings of a path, shortest first. */
export function shorterVariantsOf(path: string): string[] {
  const stem = stemOf(path);
  const variants = [stem, `${stem}/`, withoutQuery(path)].filter((other) => other !== '' && !other.includes('*'));
  // Only its links may tell a later page of a list from the first, and those are not compared here.
  return pageNumberOf(path) === undefined
    ? [...new Set(variants)].filter((other) => other !== path && other.length <= path.length)
    : [];
}

const NEVER_LINKED: FailedCheck = { reason: 'unlinked', evidence: 'no followed link led to it' };

/** The crawl left the URL out by a filter, a limit or nofollow, whatever it answers. */
const isByChoice = ({ reason }: FailedCheck): boolean => reason === 'excluded' || reason === 'nofollow-only';

/** False when the run did not come across the URL, or a filter, a limit or nofollow left it out. */
function wasConsidered(record: UrlRecord | undefined): boolean {
  return record?.wasFound === true && !record.checks.some(isByChoice);
}

export function readStoredUrl(site: SiteRecord, path: string): StoredUrl | undefined {
  const run = site.lastAccepted();
  if (!run) return undefined;
  const record = site.urlAt(path);
  // A variant that the run did not consider is not in the sitemap, and so cannot take this page's place.
  const variants = shorterVariantsOf(path).filter((variant) => !record || wasConsidered(site.urlAt(variant)));
  const possibleOriginals = record?.duplicateOf === undefined ? variants : [record.duplicateOf, ...variants];
  const originalBlocks = record?.duplicateOf === undefined ? undefined : site.urlAt(record.duplicateOf)?.blocks;
  return { run, record, possibleOriginals, originalBlocks, lessons: site.lessons() };
}

const wasReachedByLinks = ({ record }: StoredUrl): boolean =>
  record?.depth !== undefined && !checkFor(record.checks, 'sitemap', 'excluded');

/** Which run to go by. An audit may have had other limits or another seed, so it counts only if it knows better. */
export function mostReliable(crawled: StoredUrl | undefined, audited: StoredUrl | undefined): StoredUrl | undefined {
  if (!crawled || !audited) return crawled ?? audited;
  if (audited.run.atMs <= crawled.run.atMs) return crawled;
  if (wasReachedByLinks(audited) && !crawled.record?.wasFound) return audited;
  const isAsWide = sawAllLinks(audited.run.coverage) && audited.run.seeds[0] === crawled.run.seeds[0];
  const auditLeftItOut = !wasConsidered(audited.record);
  return isAsWide && !(crawled.record?.listed && auditLeftItOut) ? audited : crawled;
}

function withRunNamed(check: FailedCheck, { atMs, seeds: [seed = '/'] }: AcceptedRun): FailedCheck {
  const start = seed === '/' ? '' : `, which started at ${seed}`;
  return {
    ...check,
    evidence: `${check.evidence}, in the run of ${new Date(atMs).toISOString().slice(0, 10)}${start}`,
  };
}

/** Adds to a URL's live checks those that only a whole crawl can make. */
export function withStoredChecks(live: Checks, stored: StoredUrl | undefined): Checks {
  if (!stored) return live;
  const { run, record } = stored;
  const verdict = record && verdictFor(record.checks, 'sitemap');
  if (verdict && isByChoice(verdict) && !checkFor(live, 'sitemap', verdict.reason)) {
    // The page has been read now, so a limit of ours no longer keeps anything from being said of the engines.
    const check = withRunNamed(verdict.reason === 'excluded' ? { ...verdict, audiences: ['sitemap'] } : verdict, run);
    // A crawl stops at such a URL before it sees the answer.
    const at = record.wasFound ? live.findLastIndex(({ reason }) => reason === 'blocked-by-robots') + 1 : live.length;
    return live.toSpliced(at, 0, check);
  }
  if (!sawAllLinks(run.coverage)) return live;
  const unlinked = record ? checkFor(record.checks, 'sitemap', 'unlinked') : NEVER_LINKED;
  return unlinked ? [...live, withRunNamed(unlinked, run)] : live;
}
