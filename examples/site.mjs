// A small bakery's website with a few planted faults, served on loopback.
import { createServer } from 'node:http';

const LOAVES = ['rye', 'sourdough', 'spelt', 'brioche', 'focaccia', 'baguette'];
const POSTS = ['feeding-a-starter', 'why-we-mill-our-own-flour', 'opening-hours-in-winter'];
const MENU = { '/': 'Home', '/breads/': 'Breads', '/blog/': 'Blog', '/about': 'About', '/cart': 'Cart' };

const nameOf = (slug) => slug[0].toUpperCase() + slug.slice(1).replaceAll('-', ' ');
const link = (href, text) => `<a href="${href}">${text}</a>`;
const listOf = (folder, slugs) =>
  `<ul>${slugs.map((slug) => `<li>${link(folder + slug, nameOf(slug))}`).join('')}</ul>`;

function page(title, content, head = '') {
  const menu = Object.entries(MENU).map(([href, text]) => link(href, text));
  return {
    body: `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title}</title>${head}</head>
<body><nav>${menu.join(' ')}</nav><main><h1>${title}</h1>${content}</main></body></html>`,
  };
}

const moved = (location) => ({ status: 301, headers: { location } });
const file = (type, body) => ({ headers: { 'content-type': type }, body });

function routesAt(origin) {
  const published = [
    '/',
    '/about',
    '/order',
    '/breads/',
    '/blog/',
    '/breads/pumpernickel',
    '/breads/brioche',
    '/easter-menu',
  ];
  const urls = [...published, ...LOAVES.slice(0, 3).map((loaf) => `/breads/${loaf}`)].map(
    (path) => `<url><loc>${origin}${path}</loc></url>`,
  );
  return {
    '/robots.txt': file('text/plain', `User-agent: *\nDisallow: /cart\n\nSitemap: ${origin}/sitemap.xml\n`),
    '/sitemap.xml': file(
      'application/xml',
      `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${urls.join('\n')}</urlset>`,
    ),
    '/': page(
      'The Corner Bakery',
      `<p>Bread baked every morning. See the ${link('/price-list.pdf', 'prices')} or ${link('/order', 'order online')}.`,
    ),
    '/about': page(
      'About the bakery',
      `<p>Two ovens and one mill. Meet ${link('/team', 'the team')}, or ${link('/shop', 'visit the shop')}.`,
    ),
    '/shop': moved('/store'),
    '/store': moved('/breads'),
    '/breads': moved('/breads/'),
    '/breads/': page('Our breads', `${listOf('/breads/', LOAVES)}${link('/breads/?sort=price', 'By price')}`),
    '/breads/?sort=price': page(
      'Our breads',
      listOf('/breads/', LOAVES.toSorted()),
      '<link rel="canonical" href="/breads/">',
    ),
    ...Object.fromEntries(
      LOAVES.map((loaf) => [`/breads/${loaf}`, page(nameOf(loaf), `<p>Our ${loaf} rests overnight.`)]),
    ),
    '/breads/brioche': page('Brioche', '<p>Butter, eggs and patience.', '<meta name="robots" content="noindex">'),
    '/blog/': page('Notes from the oven', listOf('/blog/', POSTS)),
    ...Object.fromEntries(
      POSTS.map((post) => [`/blog/${post}`, page(nameOf(post), `<p>A few words on ${nameOf(post)}.`)]),
    ),
    '/easter-menu': page('Easter menu', '<p>Hot cross buns, which no page links to any more.'),
    '/order': page('Order online', '<p>Order by noon, and collect your bread the next morning.'),
    '/price-list.pdf': file('application/pdf', '%PDF-1.4\n'),
  };
}

/** Starts the site on a free port, and gives its origin and the function that stops it. */
export async function serveExampleSite() {
  let routes = {};
  const server = createServer((request, response) => {
    const { status = 200, headers, body } = routes[request.url] ?? { status: 404, ...page('Not found', '') };
    response.writeHead(status, {
      'content-type': 'text/html',
      'last-modified': 'Tue, 05 Mar 2024 06:30:00 GMT',
      ...headers,
    });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  routes = routesAt(origin);
  return { origin, stop: () => server.close() };
}
