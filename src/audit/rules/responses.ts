// What the server answered.
import { MAX_REDIRECTS, MIB } from '../../model/limits.ts';
import { describeFault, isUnchecked, type Page } from '../../model/page.ts';
import type { AuditRule, PageView, SiteView } from '../rule.ts';
import { soft404Evidence } from '../soft-404.ts';
import { describeLinkers, publishedIn } from '../wording.ts';

/** Googlebot's "2 MB", read the generous way. */
const GOOGLEBOT_BYTES = 2 * MIB;

const isServerError = (page: Page): boolean => page.kind === 'http-error' && page.status >= 500 && !page.challenge;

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

const brokenLink: AuditRule = {
  id: 'broken-link',
  severity: 'error',
  title: 'Links to pages that do not exist',
  when: 'A link or a redirect leads to a 404, a 410 or the like',
  fix: 'Correct or remove the links, or redirect the old address to the page that replaced it.',
  checkPage({ id, url, verdict, isSeed }, { linkersOf }) {
    // Cloudflare hides e-mail addresses behind this link, and its script puts them back.
    if (verdict?.reason !== 'not-found' || url.includes('/cdn-cgi/l/email-protection')) return undefined;
    const linkers = linkersOf(id);
    if (linkers) return { evidence: `${verdict.evidence}; ${describeLinkers(linkers)}` };
    return isSeed ? { evidence: `${verdict.evidence} at the address where the audit starts` } : undefined;
  },
};

const serverError: AuditRule = {
  id: 'server-error',
  severity: 'error',
  title: 'Server errors',
  when: 'A URL answered 5xx, on every try',
  fix: "Look these URLs up in the server's error log. An engine drops a page that keeps failing.",
  checkPage: ({ page }) =>
    isUnchecked(page) && isServerError(page)
      ? { evidence: describeFault(page), cause: describeFault(page) }
      : undefined,
};

const notChecked: AuditRule = {
  id: 'not-checked',
  severity: 'info',
  title: 'Could not be checked',
  when: 'A URL or a sitemap timed out or refused us. It is a warning for a sitemap or a URL in one',
  fix: 'This says nothing of what the engines can reach. Let sitetrawl through the firewall or log in with --auth; for time-outs, raise --timeout.',
  checkPage(view, site) {
    const { page, published } = view;
    if (!isUnchecked(page) || isServerError(page)) return undefined;
    const cause = describeFault(page);
    return published
      ? { cause, evidence: `${cause}; ${publishedIn(view, site)}`, severity: 'warning' }
      : { cause, evidence: cause };
  },
  *checkSite({ sitemaps }) {
    for (const { url, fault } of sitemaps) {
      if (fault && !fault.isMissing)
        yield {
          url,
          severity: 'warning',
          cause: 'a sitemap',
          evidence: `the sitemap could not be read: ${fault.message}`,
        };
    }
  },
};

const soft404: AuditRule = {
  id: 'soft-404',
  severity: 'warning',
  title: 'Error pages that answer 200',
  when: 'A page is the one that the site serves for a URL that cannot exist, or is short and titled "not found"',
  fix: 'Answer 404 or 410 for a page that is gone, and correct the links to it.',
  checkPage({ id, document, verdict, isSeed }, site) {
    const evidence = document && !verdict && soft404Evidence(document, isSeed, site);
    if (!evidence) return undefined;
    const linkers = site.linkersOf(id);
    return { evidence: linkers ? `${evidence}; ${describeLinkers(linkers)}` : evidence };
  },
};

const redirectChain: AuditRule = {
  id: 'redirect-chain',
  severity: 'warning',
  title: 'Chains of redirects',
  when: `A URL that is linked or in a sitemap redirects twice or more. Past ${MAX_REDIRECTS}, where Googlebot gives up, it is an error`,
  fix: 'Redirect straight to the last address, and link to that.',
  checkPage(view, site) {
    if (view.page.kind !== 'redirect' || !site.startsChain(view)) return undefined;
    const { text, hops, loops } = chainFrom(view, site);
    return hops > 1 && !loops ? { evidence: text, severity: hops > MAX_REDIRECTS ? 'error' : undefined } : undefined;
  },
};

const redirectLoop: AuditRule = {
  id: 'redirect-loop',
  severity: 'error',
  title: 'Redirects that never end',
  when: 'Redirects come back to a URL that they have passed',
  fix: 'Remove one of the redirects that undo each other, so that the chain ends at a page.',
  checkPage(view, site) {
    if (view.page.kind !== 'redirect' || !site.startsChain(view)) return undefined;
    const { text, loops } = chainFrom(view, site);
    return loops ? { evidence: text } : undefined;
  },
};

const tooLarge: AuditRule = {
  id: 'too-large',
  severity: 'warning',
  title: 'Pages too large for Googlebot',
  when: 'The HTML is over 2 MiB unpacked',
  fix: 'Split the pages, or move inline scripts, styles and images into files. Googlebot ignores text and links past 2 MB.',
  checkPage({ document, verdict }) {
    const bytes = document?.details?.bytes ?? 0;
    if (bytes <= GOOGLEBOT_BYTES || verdict?.reason === 'duplicate') return undefined;
    return { evidence: `${document?.truncated ? 'over ' : ''}${(bytes / MIB).toFixed(1)} MiB of HTML` };
  },
};

export const RESPONSE_RULES = [brokenLink, serverError, notChecked, soft404, redirectChain, redirectLoop, tooLarge];
