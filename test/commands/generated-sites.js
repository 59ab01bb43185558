// Small random sites, dense in whatever makes a verdict depend on other pages.
import fc from 'fast-check';
import { html, moved, plain } from '../support/site.js';

/** Several of these differ only by index file, slash or query, so that equal bodies make them duplicates. */
const PATHS = [
  ...['/a', '/b', '/c', '/d', '/d/', '/d/index.html', '/d/default.aspx'],
  ...['/p', '/p?a=1', '/p?b=1', '/index.html', '/x/1', '/x/2'],
];

const anyPath = fc.constantFrom(...PATHS, '/', '/missing');
const sometimes = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, { arbitrary, weight: 1 });
const link = fc.record({ to: anyPath, nofollow: sometimes(fc.constant(true)) });
const links = fc.array(link, { maxLength: 3 });

const document = fc.record({
  kind: fc.constant('document'),
  links,
  canonical: sometimes(anyPath),
  directive: sometimes(fc.constantFrom('noindex', 'nofollow')),
  noindexFor: sometimes(fc.constantFrom('sitetrawl', 'googlebot', 'bingbot')),
  directiveIn: fc.constantFrom('tag', 'header'),
});

/** The links of a shell or a failing page are those that it would show if it could be read. */
const resource = fc.oneof(
  { weight: 6, arbitrary: document },
  { weight: 6, arbitrary: fc.record({ kind: fc.constant('copy'), noindex: sometimes(fc.constant(true)) }) },
  {
    weight: 4,
    arbitrary: fc.record({ kind: fc.constant('redirect'), to: anyPath, status: fc.constantFrom(301, 302) }),
  },
  { weight: 1, arbitrary: fc.record({ kind: fc.constantFrom('missing', 'image') }) },
  { weight: 1, arbitrary: fc.record({ kind: fc.constantFrom('failing', 'shell'), links }) },
);

const pattern = fc.constantFrom('/x/', '/a', '/d$', '/p$', '/p?a');

export const generatedSite = fc.record(
  {
    homeLinks: fc.array(link, { minLength: 4, maxLength: 14 }),
    resources: fc.record(Object.fromEntries(PATHS.map((path) => [path, resource]))),
    disallow: sometimes(fc.record({ agent: fc.constantFrom('*', 'sitetrawl', 'googlebot', 'bingbot'), pattern })),
    /** The site answers 200 where it has no page. */
    hasSoft404s: sometimes(fc.constant(true)),
    published: fc.subarray(PATHS, { maxLength: 3 }),
    /** What some of the URLs answer on the second night. */
    changes: fc.array(fc.tuple(fc.constantFrom(...PATHS), resource), { maxLength: 3 }),
    exclude: sometimes(pattern),
    unlisted: sometimes(pattern),
  },
  { noNullPrototype: true },
);

export const ALL_PATHS = ['/', ...PATHS, '/missing'];

export const matches = (pattern, path) =>
  pattern !== undefined && (pattern.endsWith('$') ? path === pattern.slice(0, -1) : path.startsWith(pattern));

const anchorsOf = (links) =>
  links.map(({ to, nofollow }) => `<a href="${to}"${nofollow ? ' rel="nofollow"' : ''}>A link</a>`).join('');

function documentRoute(path, { links, canonical, directive, directiveIn, noindexFor }) {
  const ownTag = noindexFor ? `<meta name="${noindexFor}" content="noindex">` : '';
  const canonicalTag = canonical ? `<link rel="canonical" href="${canonical}">` : '';
  const robotsTag = directive && directiveIn === 'tag' ? `<meta name="robots" content="${directive}">` : '';
  const headers = directive && directiveIn === 'header' ? { 'x-robots-tag': directive } : {};
  return { headers, body: html(`<p>All about ${path}.</p>${anchorsOf(links)}`, canonicalTag + robotsTag + ownTag) };
}

function routeOf(path, resource) {
  switch (resource.kind) {
    case 'document':
      return documentRoute(path, resource);
    case 'copy':
      return { headers: resource.noindex ? { 'x-robots-tag': 'noindex' } : {}, body: html('<p>One same text.</p>') };
    case 'redirect':
      return moved(resource.to, resource.status);
    case 'image':
      return { headers: { 'content-type': 'image/png' }, body: 'PNG' };
    case 'shell':
      return html(`<div id="app"></div><script src="/app.js" data-page="${path}"></script>`);
    default:
      return { status: resource.kind === 'failing' ? 500 : 404 };
  }
}

export function routesOf({ homeLinks, resources, disallow, hasSoft404s }) {
  const routes = { '/': documentRoute('/', { links: homeLinks }), '/sitemap.xml': { status: 404 } };
  if (hasSoft404s) routes['*'] = html('<p>There is nothing at this address.</p>');
  for (const [path, resource] of Object.entries(resources))
    if (resource.kind !== 'missing' || !hasSoft404s) routes[path] = routeOf(path, resource);
  if (disallow) routes['/robots.txt'] = plain(`User-agent: ${disallow.agent}\nDisallow: ${disallow.pattern}\n`);
  return routes;
}

/** The paths to which links lead a search engine, which runs scripts, tries again, and knows nothing of our filters. */
export function linkedPaths({ homeLinks, resources, disallow }) {
  const followed = (links = []) => links.filter(({ nofollow }) => !nofollow).map(({ to }) => to);
  const linked = new Set(['/', ...followed(homeLinks)]);
  for (const path of linked) {
    const { to, links, directive } = resources[path] ?? {};
    const isClosed = disallow?.agent === '*' && matches(disallow.pattern, path);
    if (isClosed || directive === 'nofollow') continue;
    for (const target of to ? [to] : followed(links)) linked.add(target);
  }
  return linked;
}

export const secondNightOf = (model) => ({
  ...model,
  resources: { ...model.resources, ...Object.fromEntries(model.changes) },
});
