// Says why a sitemap is empty or has one URL, and why a run is held back.

import { failure, SitetrawlError } from '../model/errors.ts';
import { REASONS } from '../model/reasons.ts';
import type { AcceptedRun } from '../model/record.ts';
import type { LeftOut } from '../model/result.ts';
import { counted, formatCount, shorten } from '../model/text.ts';
import type { SiteWideChange } from './dates/lastmod.ts';
import type { SiteVerdict } from './decide.ts';
import type { Hold } from './guard.ts';

const describeGroup = ({ reason, count, example, evidence }: LeftOut): string =>
  `${formatCount(count)} ${reason}, such as ${example} (${evidence})`;

function whyEmpty({ seed, leftOut }: SiteVerdict): string {
  const { reason = 'unlinked', evidence = '' } = seed.verdict ?? {};
  const cause = seed.loops ? `redirects in a loop (${evidence})` : `is left out as ${reason} (${evidence})`;
  const others = leftOut.filter((group) => group.reason !== 'unlinked' && (group.count > 1 || group.reason !== reason));
  const rest = others.length > 0 ? ` In all: ${others.map(describeGroup).join('; ')}.` : '';
  return `Nothing to list, so nothing was written. ${seed.url} ${cause}. ${REASONS[reason].crawlFix}${rest}`;
}

/** The cause of a sitemap with one URL. It is a warning only where there is reason to think that the site has more. */
export function whyOneUrl({ seed, leftOut }: SiteVerdict): { message: string; isWarning: boolean } {
  const { url, page } = seed;
  const opening = 'The sitemap has only one URL.';
  if (page?.kind === 'document' && page.rendered && leftOut.length === 0 && !page.linksElsewhere) {
    const cause =
      'has no <a href> link to another page even after rendering. Crawlers do not click buttons, and a script that robots.txt blocks does not run.';
    return { message: `${opening} ${url} ${cause}`, isWarning: page.shell === true };
  }
  if (page?.kind === 'document' && page.shell) {
    return {
      message: `${opening} ${url} looks like a JavaScript shell, with no links until its scripts run. Try --render auto.`,
      isWarning: true,
    };
  }
  const [largest] = leftOut.filter(({ reason }) => reason !== 'unlinked' && reason !== 'duplicate');
  if (largest)
    return {
      message: `${opening} Left out: ${describeGroup(largest)}. ${REASONS[largest.reason].crawlFix}`,
      isWarning: false,
    };
  const elsewhere = page?.kind === 'document' ? page.linksElsewhere : undefined;
  const cause = elsewhere
    ? `Its links all lead to other sites, such as ${elsewhere}. If that is this site's public address, add --public-url ${elsewhere}.`
    : 'It has no <a href> link to another page of the site. If scripts make the links, try --render adaptive.';
  return { message: `${opening} ${cause}`, isWarning: false };
}

function describeHold(hold: Hold): string[] {
  switch (hold.cause) {
    case 'shrink': {
      const notDue = hold.notDue > 0 ? `, and ${formatCount(hold.notDue)} were not due to be checked` : '';
      return [
        `Held back: this run would remove ${formatCount(hold.lost)} of the sitemap's ${counted(hold.baseline, 'URL')}${notDue}.`,
        ...hold.groups.map((group) => `  ${describeGroup(group)}`),
      ];
    }
    case 'unknown-hub':
      return [
        `Held back: no link led to ${formatCount(hold.hidden)} of the sitemap's ${counted(hold.baseline, 'URL')}, and there is no state to show how they were linked.`,
        `  Of each, ${hold.evidence}.`,
      ];
    case 'replaced':
      return [
        `Held back: ${formatCount(hold.count)} of the sitemap's ${counted(hold.baseline, 'URL')} did not answer as themselves, as under a maintenance notice or behind a firewall.`,
        `  See ${hold.seed} (${hold.evidence})`,
      ];
    case 'same-content':
      return [
        `Held back: ${counted(hold.count, 'page')} that differed now have the same content, as under a maintenance notice. See ${hold.example}`,
      ];
  }
}

export const KEPT_BY_GUARD = 'The old sitemap was kept. If the change is meant, run again with --force.';

const whyHeldBack = (hold: Hold): string => [...describeHold(hold), KEPT_BY_GUARD].join('\n');

/** Why a run's sitemap must not replace the old one, if it must not. */
export function refusalToWrite(verdict: SiteVerdict, isForced: boolean, isFolder = false): SitetrawlError | undefined {
  const { url, page, hasLinks } = verdict.seed;
  // A folder's pages are known from its files.
  const isOnlyWayIn = !isFolder || verdict.counts.listed <= 1;
  if (page?.kind === 'document' && page.noBrowser && !hasLinks && isOnlyWayIn)
    return failure(
      `${url} is a JavaScript shell, with no links until its scripts run, so nothing was written. ${page.noBrowser} To list the site as it is served, add --render never.`,
    );
  if (verdict.counts.listed === 0) return failure(whyEmpty(verdict));
  return verdict.hold && !isForced ? new SitetrawlError('held-back', whyHeldBack(verdict.hold)) : undefined;
}

export const describeSiteWideChange = ({ changed, keptDates }: SiteWideChange): string =>
  `Most of the site changed at once (${counted(changed, 'page')}), as under a new theme or template. ` +
  `${counted(keptDates, 'page keeps its date', 'pages keep their dates')}, as their own text did not change.`;

/** A trap that the crawl got out of needs no action, so it is told of once. */
export function describeNewTrap({ issues }: SiteVerdict, lastRun: AcceptedRun | undefined): string | undefined {
  const trap = issues.find(({ kind }) => kind === 'trap');
  if (!trap || lastRun?.coverage.gaps.some(({ kind }) => kind === 'trap')) return undefined;
  return `The crawl stopped at a trap: ${shorten(trap.url, 150)} (${trap.evidence}). If pages lie further on, name them with --keep.`;
}
