// When pages that give no trustworthy answer raise an alert, what it says, and when it ends. Pure.
import { MAX_ALERT_URLS, type NewAlert } from '../../model/alert.ts';
import { describeFailure, isServerError, isUnchecked } from '../../model/answers.ts';
import type { UrlFacts } from '../../model/facts.ts';
import { counted, formatCount, shorten } from '../../model/text.ts';

const MIN_PAGES = 3;
const MIN_SHARE = 0.1;

export interface Failures {
  /** The listed pages that were due in this run. */
  due: number;
  /** How many of those are in doubt. */
  listed: number;
  /** The other URLs that answer 5xx. */
  unlisted: number;
  paths: string[];
  /** Why the first of them failed that was asked for. */
  evidence?: string;
}

export function countFailures(unchecked: Iterable<UrlFacts>, due: number): Failures {
  const failures: Failures = { due, listed: 0, unlisted: 0, paths: [] };
  let firstEvidence: string | undefined;
  for (const { path, page, previous, oldEntry } of unchecked) {
    const isListed = previous ? previous.listed : oldEntry !== undefined;
    if (!page || !isUnchecked(page) || !(isListed || isServerError(page))) continue;
    failures[isListed ? 'listed' : 'unlisted']++;
    if (failures.paths.push(path) > 2 * MAX_ALERT_URLS) failures.paths.sort().splice(MAX_ALERT_URLS);
    firstEvidence ??= describeFailure(page);
    if (isListed && !page.inOutage) failures.evidence ??= describeFailure(page);
  }
  failures.paths.sort().splice(MAX_ALERT_URLS);
  return { ...failures, evidence: failures.evidence ?? firstEvidence };
}

/** A site that is broken from the first run on has little that is listed, so there the server's errors count too. */
export const isMostlyDown = ({ due, listed, unlisted }: Failures): boolean =>
  listed + unlisted >= (listed > 0 ? 2 : MIN_PAGES) && (listed + unlisted) * 2 > due + unlisted;

export function failingAlert(failures: Failures, base: string): NewAlert | undefined {
  const { due, listed, unlisted, paths, evidence = '' } = failures;
  const isGoodPart = listed >= Math.max(MIN_PAGES, due * MIN_SHARE);
  if (!isGoodPart && !isMostlyDown(failures)) return undefined;
  const [size, pages] = isGoodPart
    ? [listed, counted(due, 'listed page')]
    : [listed + unlisted, counted(due + unlisted, 'page')];
  const message = `${formatCount(size)} of ${pages} gave no trustworthy answer: ${shorten(evidence)}`;
  return { kind: 'failing', message, urls: paths.map((path) => base + path), size };
}

/** It ends well below the share that raises it, so that a site near that share does not raise it again and again. */
export function failingAlertEnd(failures: Failures): string | undefined {
  const { due, listed } = failures;
  if (isMostlyDown(failures) || listed >= Math.max(MIN_PAGES, (due * MIN_SHARE) / 2)) return undefined;
  return listed === 0 ? 'Every listed page answers.' : `All but ${counted(listed, 'listed page')} answer.`;
}
