// Canonicals and copies.
import type { CanonicalFault, PageUrl } from '../../model/page.ts';
import { followCanonical } from '../../verdict/canonical.ts';
import { isPreferred } from '../../verdict/duplicates.ts';
import { noindexBan } from '../../verdict/engines.ts';
import type { AuditRule, PageView, SiteView } from '../rule.ts';

const faultOf = ({ document }: PageView, kind: CanonicalFault['kind']): { evidence: string } | undefined =>
  document?.canonicalFault?.kind === kind ? { evidence: document.canonicalFault.evidence } : undefined;

const publicNames = (urls: string[], { site }: SiteView): string[] =>
  urls.map((url) => {
    const own = site.parse(url);
    return own ? site.publicUrlOf(own) : url;
  });

const canonicalBroken: AuditRule = {
  id: 'canonical-broken',
  severity: 'warning',
  title: 'Canonicals that lead nowhere',
  when: 'A canonical is not an http(s) URL, loops, or ends at a missing or noindex page',
  fix: 'Point the canonical at the full address of an indexable page that answers 200, or at the page itself.',
  checkPage(view, site) {
    const { pageAt, nowMs } = site;
    const { url, document } = view;
    const unusable = faultOf(view, 'not-http');
    if (unusable) return { ...unusable, cause: 'not an http(s) URL' };
    if (!document?.canonical?.onSite || view.verdict?.reason === 'noindex') return undefined;
    const { source } = document.canonical;
    const { urls, flaw, status } = followCanonical(url, document, pageAt);
    const names = publicNames(urls, site);
    if (flaw === 'loop') return { evidence: `${source} goes round in a loop: ${names.join(' → ')}`, cause: 'a loop' };
    if (flaw === 'missing')
      return { evidence: `${source} ends at ${names.at(-1)}, which gives HTTP ${status}`, cause: 'a missing page' };
    const target = pageAt(urls.at(-1) as PageUrl);
    const ban = target?.kind === 'document' ? noindexBan(target.directives, nowMs) : undefined;
    return ban && { evidence: `${source} ends at a page that is noindex for ${ban.evidence}`, cause: 'a noindex page' };
  },
};

const canonicalChain: AuditRule = {
  id: 'canonical-chain',
  severity: 'warning',
  title: 'Canonicals that lead on to another',
  when: 'A canonical names a URL that redirects, or that names a canonical of its own',
  fix: 'Point the canonical straight at the last URL.',
  checkPage({ url, name, document }, site) {
    const trail = document?.canonical && followCanonical(url, document, site.pageAt);
    return trail && !trail.flaw && trail.urls.length > 1
      ? { evidence: [name, ...publicNames(trail.urls, site)].join(' → ') }
      : undefined;
  },
};

const canonicalConflict: AuditRule = {
  id: 'canonical-conflict',
  severity: 'warning',
  title: 'Pages with two different canonicals',
  when: 'Tags or headers name different canonicals, so the engines ignore them all',
  fix: 'Keep one canonical. A theme and a plug-in often each add their own.',
  checkPage: (view) => faultOf(view, 'conflict'),
};

const canonicalOutsideHead: AuditRule = {
  id: 'canonical-outside-head',
  severity: 'warning',
  title: 'Canonicals outside the head',
  when: 'A canonical stands after the end of `head`, where it is ignored',
  fix: 'Move it to the top of <head>. Any img, iframe, div or text before it ends the head early.',
  checkPage: (view) => faultOf(view, 'outside-head'),
};

const canonicalOffSite: AuditRule = {
  id: 'canonical-off-site',
  severity: 'warning',
  title: 'Canonicals on another site',
  when: 'A canonical names another host, or another scheme or `www.` form of this one. On the seed, another host is an error',
  fix: 'Unless these pages are copies of that site, correct the address in the canonical. It is often left over from staging or a move.',
  checkPage({ document, isSeed }) {
    const { canonical, canonicalOrigin } = document ?? {};
    if (canonical && !canonical.onSite)
      return {
        evidence: canonical.source,
        cause: new URL(canonical.url).origin,
        severity: isSeed ? 'error' : undefined,
      };
    return canonicalOrigin
      ? { evidence: `the canonical names the site as ${canonicalOrigin}`, cause: canonicalOrigin }
      : undefined;
  },
};

const duplicateContent: AuditRule = {
  id: 'duplicate-content',
  severity: 'warning',
  title: 'Pages with the same content',
  when: 'Indexable pages have the same title and main text, and are not hreflang alternates. An index file, slash or query variant is info',
  fix: 'Choose one address, and give the others a canonical or a redirect to it. An engine will otherwise choose for you.',
  checkPage: ({ verdict }) =>
    verdict?.reason === 'duplicate'
      ? { evidence: verdict.evidence, severity: 'info', cause: 'another form of one URL' }
      : undefined,
  *checkSite({ duplicateGroups }) {
    for (const { views } of duplicateGroups('fingerprint')) {
      let shortest: PageView | undefined;
      for (const view of views()) if (!shortest || isPreferred(view.name, shortest.name)) shortest = view;
      const original = shortest as PageView;
      for (const { url, name, document, published } of views()) {
        const isAlternate =
          document?.alternates?.some((alternate) => alternate.url === original.url) ||
          (published?.hasAlternates && original.published?.hasAlternates);
        if (url !== original.url && !isAlternate)
          yield { url: name, evidence: `${name} has the same title and main text as ${original.name}` };
      }
    }
  },
};

export const CANONICAL_RULES = [
  canonicalBroken,
  canonicalChain,
  canonicalConflict,
  canonicalOutsideHead,
  canonicalOffSite,
  duplicateContent,
];
