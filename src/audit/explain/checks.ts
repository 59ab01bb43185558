// The checks behind one URL's verdict, in the order in which they are made.

import type { Check } from '../../model/explanation.ts';
import type { Page, PageUrl } from '../../model/page.ts';
import { ROBOTS_TOKEN } from '../../model/product.ts';
import { counted } from '../../model/text.ts';
import type { Reason, Verdict } from '../../model/verdict.ts';
import type { Robots } from '../../robots/rules.ts';
import { followCanonical } from '../../verdict/canonical.ts';
import type { PageLookup } from '../../verdict/context.ts';
import { noindexBan, robotsBan } from '../../verdict/engines.ts';
import type { StoredUrl } from './stored.ts';

export interface ExplainedUrl {
  url: PageUrl;
  page: Page;
  robots: Robots;
  nowMs: number;
  pageAt: PageLookup;
  stored?: StoredUrl;
}

type Remark = Pick<Check, 'outcome' | 'detail'>;

const pass = (detail: string): Remark => ({ outcome: 'pass', detail });
const warn = (detail: string): Remark => ({ outcome: 'warn', detail });

const FIXES: Record<Reason, string> = {
  'blocked-by-robots': 'If it belongs in search, remove or narrow that line of robots.txt.',
  noindex: 'If it belongs in search, remove that tag or header.',
  'non-canonical':
    'If it is a page in its own right, make its canonical name itself. Otherwise look for the canonical URL in search.',
  duplicate: 'Link to the shorter URL, and give this one a canonical or a redirect to it.',
  redirect: 'Look for the address that it leads to, and link to that.',
  'not-found': 'Restore the page, or redirect this address to the one that replaced it.',
  'not-checked':
    'This says nothing of what the engines can reach. Try again later, or let sitetrawl through the firewall.',
  'not-a-page': 'If it is a page, serve it with status 200 and Content-Type: text/html.',
  'nofollow-only': 'Give it at least one link without nofollow.',
  unlinked: 'Link to it from another page of the site, and crawl again.',
  excluded: 'Check the filters and limits that the site is crawled with.',
};

function canonicalRemark({ url, page, pageAt }: ExplainedUrl): Remark {
  if (page.kind !== 'document') return pass('');
  const flaw = followCanonical(url, page, pageAt).flaw;
  if (flaw)
    return warn(`${page.canonical?.source} is ignored, as it ${flaw === 'loop' ? 'loops' : 'leads to a missing page'}`);
  if (page.canonicalFault) return warn(`ignored: ${page.canonicalFault.evidence}`);
  return page.canonicalOrigin
    ? warn(`it names the site as ${page.canonicalOrigin}`)
    : pass('it names itself, or no other URL');
}

function linksRemark({ stored }: ExplainedUrl): Remark {
  if (!stored) return { outcome: 'unknown', detail: 'crawl or audit the site to learn which links lead to it' };
  const { run, record } = stored;
  if (record?.depth !== undefined) return pass(`${counted(record.depth, 'click')} from the seed`);
  const hidden = record?.listed ? record.content?.hiddenBehind : undefined;
  if (hidden) {
    const links = hidden.path ? `the links of ${hidden.path}` : 'the links to it';
    return warn(`the last crawl could not follow ${links}, and keeps it in the sitemap for a few days`);
  }
  const [gap] = run.coverage.gaps;
  if (!gap) return warn('no link leads to it; only a sitemap does');
  const detail = `the last run found no link to it, but could not follow those of ${gap.url} (${gap.evidence})`;
  return { outcome: 'unknown', detail };
}

const STEPS: { name: string; reasons: Reason[]; remark(explained: ExplainedUrl): Remark }[] = [
  {
    name: 'robots.txt',
    reasons: ['blocked-by-robots'],
    remark({ url, robots }) {
      const ban = robotsBan(url, robots);
      return ban ? warn(`closed to ${ban.evidence}`) : pass('allowed, for Googlebot and Bingbot too');
    },
  },
  {
    name: 'response',
    reasons: ['not-checked', 'not-found', 'redirect', 'not-a-page'],
    remark({ page }) {
      if (page.kind === 'document' && page.shell) {
        const advice = page.rendered ? '' : '. Add --render auto to check the page that they make';
        return warn(`HTTP 200, but the HTML is an empty shell until its scripts run${advice}`);
      }
      const soft404 = page.kind === 'document' && page.errorTitle;
      if (soft404) return warn(`it seems to be an error page: ${soft404}`);
      return pass(`HTTP 200, ${page.kind === 'document' ? page.type.toUpperCase() : ''}`);
    },
  },
  {
    name: 'noindex',
    reasons: ['noindex'],
    remark({ page, nowMs }) {
      const ban = page.kind === 'document' && noindexBan(page.directives, nowMs);
      return ban ? warn(`noindex for ${ban.evidence}`) : pass('no tag or header forbids indexing');
    },
  },
  { name: 'canonical', reasons: ['non-canonical'], remark: canonicalRemark },
  { name: 'duplicate', reasons: ['duplicate'], remark: () => pass('no shorter form of the URL has the same body') },
  { name: 'filters', reasons: ['excluded'], remark: () => pass('no filter, limit or trap leaves it out') },
  { name: 'links', reasons: ['unlinked', 'nofollow-only'], remark: linksRemark },
];

/** Says so when robots.txt shuts out sitetrawl alone, since nothing is then known against the page. */
export function withEnginesInMind(verdict: Verdict | undefined, { url, robots }: ExplainedUrl): Verdict | undefined {
  if (verdict?.reason !== 'blocked-by-robots' || robotsBan(url, robots)) return verdict;
  return { ...verdict, evidence: `${ROBOTS_TOKEN} only, not Googlebot or Bingbot: ${verdict.evidence}` };
}

/** What to do about the verdict, or about a rule that binds an engine and not us. */
export function fixFor(verdict: Verdict | undefined, { url, page, robots, nowMs }: ExplainedUrl): string | null {
  const isBlocked = robotsBan(url, robots) !== undefined;
  if (verdict?.reason === 'blocked-by-robots' && !isBlocked)
    return 'To have this page checked, allow sitetrawl in robots.txt or add --ignore-robots.';
  if (verdict) return FIXES[verdict.reason];
  if (isBlocked) return FIXES['blocked-by-robots'];
  return page.kind === 'document' && noindexBan(page.directives, nowMs) ? FIXES.noindex : null;
}

const stepOf = (verdict: Verdict | undefined): number =>
  verdict ? STEPS.findIndex(({ reasons }) => reasons.includes(verdict.reason)) : STEPS.length;

/** `liveVerdict` differs from `verdict` when a crawl would leave the URL out before it came to the page's own fault. */
export function checksOf(
  explained: ExplainedUrl,
  verdict: Verdict | undefined,
  liveVerdict: Verdict | undefined,
): Check[] {
  const deciding = stepOf(verdict);
  const firstFault = stepOf(liveVerdict);
  const wasFetched = explained.page.kind !== 'skipped';
  return STEPS.map(({ name, remark }, index): Check => {
    if (index === deciding) return { name, outcome: 'fail', detail: verdict?.evidence ?? '' };
    if (index === firstFault && index < deciding) return { name, ...warn(liveVerdict?.evidence ?? '') };
    const wasChecked = index < Math.min(deciding, firstFault) && (wasFetched || name === 'robots.txt');
    return wasChecked ? { name, ...remark(explained) } : { name, outcome: 'not-reached', detail: '' };
  });
}
