// Redirects that are long, endless or lead nowhere.
import { MAX_REDIRECTS } from '../../model/limits.ts';
import type { Page } from '../../model/page.ts';
import { redirectDefect } from '../redirects.ts';
import type { AuditRule, PageView, SiteView } from '../rule.ts';
import { withLinkers } from '../wording.ts';

function chainFrom(
  { url, name, page }: PageView,
  { pageAt, site }: SiteView,
): { text: string; hops: number; loops: boolean } {
  const seen = new Set([url]);
  let text = name;
  let hops = 0;
  for (
    let hop: Page | undefined = page;
    hop?.kind === 'redirect' && hop.location;
    hop = hop.target && pageAt(hop.target)
  ) {
    text += ` → (${hop.status === 200 ? 'refresh or script' : hop.status}) ${hop.target ? site.publicUrlOf(hop.target) : hop.location}`;
    hops++;
    if (hop.target && seen.has(hop.target)) return { text, hops, loops: true };
    if (hop.target) seen.add(hop.target);
    if (hops > MAX_REDIRECTS) break;
  }
  return { text, hops, loops: false };
}

const redirectChain: AuditRule = {
  id: 'redirect-chain',
  severity: 'warning',
  title: 'Chains of redirects',
  when: `A URL that is linked or in a sitemap redirects twice or more. Past ${MAX_REDIRECTS}, where Googlebot gives up, it is an error`,
  fix: 'Redirect straight to the last address, and link to that.',
  isFixedBy: ['unlinking'],
  checkPage(view, site) {
    if (view.page.kind !== 'redirect' || !site.startsChain(view)) return undefined;
    const { text, hops, loops } = chainFrom(view, site);
    if (hops <= 1 || loops) return undefined;
    return {
      evidence: text,
      severity: hops > MAX_REDIRECTS ? 'error' : undefined,
      sources: site.linkers.of(view.id)?.names,
    };
  },
};

const redirectLoop: AuditRule = {
  id: 'redirect-loop',
  severity: 'error',
  title: 'Redirects that never end',
  when: 'Redirects come back to a URL that they have passed',
  fix: 'Remove one of the redirects that undo each other, so that the chain ends at a page.',
  keepsPageOut: true,
  isFixedBy: ['unlinking'],
  checkPage(view, site) {
    if (view.page.kind !== 'redirect' || !site.startsChain(view)) return undefined;
    const { text, loops } = chainFrom(view, site);
    return loops ? { evidence: text, sources: site.linkers.of(view.id)?.names } : undefined;
  },
};

const redirectBroken: AuditRule = {
  id: 'redirect-broken',
  severity: 'error',
  title: 'Redirects that no visitor can follow',
  when: "A redirect has no usable `Location`, or leads to a private address or another port of the site's host",
  fix: "Send the page's full public address in Location. Behind a proxy, the server must be told the public host and port.",
  keepsPageOut: true,
  isFixedBy: ['unlinking'],
  checkPage({ id, page }, { site, sisters, linkers }) {
    const defect = page.kind === 'redirect' ? redirectDefect(page, site, sisters.hosts) : undefined;
    return defect && withLinkers(defect, linkers.of(id));
  },
};

export const REDIRECT_RULES = [redirectChain, redirectLoop, redirectBroken];
