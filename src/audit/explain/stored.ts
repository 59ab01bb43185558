// What the site's stored runs know of one URL. Only a whole crawl can tell how a page is linked.
import type { AcceptedRun, UrlRecord } from '../../model/record.ts';
import type { Verdict } from '../../model/verdict.ts';
import type { SiteRecord } from '../../store/site-record.ts';
import { sawAllLinks } from '../../verdict/coverage.ts';
import { shorterVariantsOf } from '../../verdict/duplicates.ts';

export interface StoredUrl {
  run: AcceptedRun;
  /** Absent when the run did not know the URL. */
  record?: UrlRecord;
  /** The paths of the pages that it may be a duplicate of. */
  possibleOriginals: string[];
}

/** False when the run did not come across the URL, or a filter, a limit or nofollow left it out. */
function wasConsidered(record: UrlRecord | undefined): boolean {
  const reason = record?.verdict?.reason;
  return record?.wasFound === true && reason !== 'excluded' && reason !== 'nofollow-only';
}

export function readStoredUrl(site: SiteRecord, path: string): StoredUrl | undefined {
  const run = site.lastAccepted();
  if (!run) return undefined;
  const record = site.urlAt(path);
  // A variant that the run did not consider is not in the sitemap, and so cannot take this page's place.
  const variants = shorterVariantsOf(path).filter((variant) => !record || wasConsidered(site.urlAt(variant)));
  const possibleOriginals = record?.duplicateOf === undefined ? variants : [record.duplicateOf, ...variants];
  return { run, record, possibleOriginals };
}

const wasReachedByLinks = ({ record }: StoredUrl): boolean =>
  record?.depth !== undefined && record.verdict?.reason !== 'excluded';

/** Which run to go by. An audit may have had other limits or another seed, so it counts only if it knows better. */
export function mostReliable(crawled: StoredUrl | undefined, audited: StoredUrl | undefined): StoredUrl | undefined {
  if (!crawled || !audited) return crawled ?? audited;
  if (audited.run.atMs <= crawled.run.atMs) return crawled;
  if (wasReachedByLinks(audited) && !crawled.record?.wasFound) return audited;
  const isAsWide = sawAllLinks(audited.run.coverage) && audited.run.seeds[0] === crawled.run.seeds[0];
  const auditLeftItOut = !wasConsidered(audited.record);
  return isAsWide && !(crawled.record?.listed && auditLeftItOut) ? audited : crawled;
}

function withRunNamed({ reason, evidence }: Verdict, { atMs, seeds: [seed = '/'] }: AcceptedRun): Verdict {
  const start = seed === '/' ? '' : `, which started at ${seed}`;
  return { reason, evidence: `${evidence}, in the run of ${new Date(atMs).toISOString().slice(0, 10)}${start}` };
}

/** The URL's verdict, given the one that its live facts earn. */
export function withStoredLinks(live: Verdict | undefined, stored: StoredUrl | undefined): Verdict | undefined {
  if (!stored) return live;
  const { run, record } = stored;
  const verdict = record?.verdict;
  const isLeftOutUnseen = verdict?.reason === 'nofollow-only' || verdict?.reason === 'excluded';
  // A crawl does not fetch such a URL, so this is the reason that it gives, whatever the page answers.
  if (verdict && isLeftOutUnseen && live?.reason !== verdict.reason && (record.wasFound || !live))
    return withRunNamed(verdict, run);
  if (live) return live;
  if (!sawAllLinks(run.coverage)) return undefined;
  if (verdict?.reason === 'unlinked') return withRunNamed(verdict, run);
  if (record) return undefined;
  return withRunNamed({ reason: 'unlinked', evidence: 'no followed link led to it' }, run);
}
