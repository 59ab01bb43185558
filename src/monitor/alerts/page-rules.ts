// When the faults of pages raise an alert, what it says, and when it ends. Pure.
import type { StoredAlert } from '../../model/alert.ts';
import { ENGINES } from '../../model/evidence.ts';
import { counted, formatCount, joinWords, shorten } from '../../model/text.ts';
import type { FaultGroup, PageAlertKind } from './new-faults.ts';

const MIN_PAGES = 3;
const MIN_SHARE = 0.01;
const CAUSES_NAMED = 3;
const MAX_CAUSE_LENGTH = 300;

/** How many pages count as several, on a site that lists `listed`. */
const severalOf = (listed: number): number => Math.max(MIN_PAGES, Math.ceil(listed * MIN_SHARE));

/**
 * The groups that raise an alert. On the first look at a site nothing shows whether a ban on an engine is new,
 * so it is taken as meant unless it covers the seed.
 */
export function groupsToRaise(groups: FaultGroup[], listedBefore: number, isFirstLook: boolean): FaultGroup[] {
  const bans = groups.filter(({ kind, includesSeed }) => kind === 'shut-out' && (includesSeed || !isFirstLook));
  const losses = groups.filter(({ kind }) => kind !== 'shut-out');
  const several = severalOf(listedBefore);
  const large = losses.filter(({ count, includesSeed }) => includesSeed || count >= several);
  const total = losses.reduce((sum, { count }) => sum + count, 0);
  return [...bans, ...(large.length === 0 && total >= several ? losses : large)];
}

/**
 * Under `--spread`, one deploy shows on a part of the pages in each run. This finds the alert that an earlier run
 * of the same round raised for the same causes.
 */
export function alertContinuedBy(
  group: FaultGroup,
  open: StoredAlert[],
  firstRunOfRound: number,
): StoredAlert | undefined {
  if (group.includesSeed) return undefined;
  const causes = [...group.causes.keys()].map((cause) => shorten(cause, MAX_CAUSE_LENGTH));
  return open.findLast(
    ({ kind, raisedRun, message }) =>
      kind === group.kind && raisedRun >= firstRunOfRound && causes.every((cause) => message.includes(cause)),
  );
}

function describeCauses({ causes }: FaultGroup): string {
  const commonest = [...causes].sort(([a, aCount], [b, bCount]) => bCount - aCount || (a < b ? -1 : 1));
  const named = commonest.slice(0, CAUSES_NAMED).map(([cause]) => shorten(cause, MAX_CAUSE_LENGTH));
  return named.join('; ') + (commonest.length > CAUSES_NAMED ? '; and others' : '');
}

export function describeGroup(group: FaultGroup): string {
  const { kind, count, includesSeed, faults } = group;
  const seedAmong = count === 1 ? ' (the seed)' : ' (the seed among them)';
  const pages = counted(count, 'listed page') + (includesSeed ? seedAmong : '');
  const engines = ENGINES.filter((engine) => faults.has(engine));
  const openings: Record<PageAlertKind, string> = {
    'shut-out': `${joinWords(engines, 'and')} ${engines.length === 1 ? 'is' : 'are'} shut out of ${pages}`,
    noindex: `${pages} turned noindex`,
    blocked: `robots.txt now blocks ${pages}`,
    'non-canonical': `${pages} turned non-canonical`,
  };
  // The cause of a block starts with the crawlers that it is for.
  return `${openings[kind]}${kind === 'blocked' ? ' for' : ':'} ${describeCauses(group)}`;
}

const STATES: Record<PageAlertKind, string> = {
  'shut-out': 'closed to a search engine',
  noindex: 'noindex',
  blocked: 'blocked by robots.txt',
  'non-canonical': 'non-canonical',
};

/** Says how an alert ended, once the seed and all but a few of its pages are without the fault. */
export function pageAlertEnd(
  { kind, size }: Pick<StoredAlert, 'size'> & { kind: PageAlertKind },
  remaining: { count: number; includesSeed: boolean },
): string | undefined {
  const isMostlyOver = remaining.count < size / 2 && remaining.count < severalOf(size);
  if (remaining.includesSeed || !isMostlyOver) return undefined;
  if (remaining.count > 0)
    return `Only ${formatCount(remaining.count)} of the ${counted(size, 'page')} ${remaining.count === 1 ? 'is' : 'are'} still ${STATES[kind]}.`;
  return `The ${size === 1 ? 'page is' : `${counted(size, 'page')} are`} no longer ${STATES[kind]}.`;
}
