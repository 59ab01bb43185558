// A healthy site in which a test plants one fault.
import { audit, explain } from '../../src/index.ts';
import { anchors, html, plain, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

export const NAMESPACE = 'http://www.sitemaps.org/schemas/sitemap/0.9';
export const NOINDEX = '<meta name="robots" content="noindex">';

export const xml = (body) => ({ headers: { 'content-type': 'application/xml' }, body });
export const canonical = (href) => `<link rel="canonical" href="${href}">`;
export const alternate = (lang, href) => `<link rel="alternate" hreflang="${lang}" href="${href}">`;
export const page = (name, head = '', ...links) => html(`<p>All about ${name}.</p>${anchors(...links)}`, head, name);
export const robots = (rules) => ({ '/robots.txt': plain(`${rules}\nSitemap: $origin/sitemap.xml\n`) });

/** An entry is a path, or a path and more of its XML. */
export function urlset(entries, base = '$origin', namespace = NAMESPACE) {
  const urls = entries
    .map((entry) => [entry].flat())
    .map(([path, more = '']) => `<url><loc>${base}${path}</loc>${more}</url>`);
  return `<urlset xmlns="${namespace}" xmlns:xhtml="http://www.w3.org/1999/xhtml">${urls.join('\n')}</urlset>`;
}

/** Serves `routes`, with a home page that links to `links` and a sitemap of the home page and `listed`. */
export async function plant({ links = ['/a'], listed = [], ...routes } = {}) {
  const site = await serveSite({
    '/': page('Home', '', ...links),
    '/a': page('A'),
    '/sitemap.xml': xml(urlset(['/', ...listed])),
    ...robots(''),
    ...routes,
  });
  const space = createWorkspace();
  const { out, state, env } = space;
  return {
    site,
    space,
    audit: (options) => audit(site.origin, { out, state, env, retries: 0, ...options }),
    explain: (path, options) => explain(site.origin + path, { state, env, retries: 0, ...options }),
    run: (...flags) => space.run('audit', site.origin, '--out', out, '--state', state, ...flags),
  };
}

/** The findings of `rule`, as "severity rule path". Without one, all but those that say how short these pages are. */
export const raised = ({ findings, site }, rule) =>
  findings
    .filter((finding) => (rule === undefined ? finding.rule !== 'thin-content' : finding.rule === rule))
    .map((finding) => `${finding.severity} ${finding.rule} ${finding.url.replace(site, '')}`);

export const alarms = (result) => raised(result).filter((finding) => !finding.startsWith('info'));

export const pageAt = ({ pages, site }, path) => pages.find(({ url }) => url === site + path);
