import { describe, expect, test } from 'vitest';
import { anchors, html, moved, numbered } from '../support/site.js';
import { crawlRoutes, linking } from './crawl-routes.js';

const naming = (canonical, body = canonical) => html(body, `<link rel="canonical" href="${canonical}">`);

test.each([
  ['names itself', { '/a': naming('/a') }, ['/a']],
  ['names an unlinked page', { '/a': naming('/b'), '/b': {} }, ['/b']],
  ['starts a chain', { '/a': naming('/b'), '/b': naming('/c'), '/c': {} }, ['/c']],
  ['is in a loop', { '/a': naming('/b'), '/b': naming('/a') }, ['/a', '/b']],
  ['leads into a loop', { '/a': naming('/b'), '/b': naming('/c'), '/c': naming('/b') }, ['/b', '/c']],
  ['redirects back', { '/a': naming('/b'), '/b': moved('/a') }, ['/a']],
  ['redirects for ever', { '/a': naming('/b'), '/b': moved('/b') }, ['/a']],
  ['is missing', { '/a': naming('/gone') }, ['/a']],
  ['redirects to a missing page', { '/a': naming('/b'), '/b': moved('/gone') }, ['/a']],
  ['names a page whose own is missing', { '/a': naming('/b'), '/b': naming('/gone') }, ['/b']],
  ['is in a Link header', { '/a': { headers: { link: '</b>; rel=canonical' } }, '/b': {} }, ['/b']],
])('lists the right pages when a canonical %s', async (_name, routes, listed) => {
  expect((await crawlRoutes({ '/': linking('/a'), ...routes })).paths).toEqual(['/', ...listed]);
});

test('keeps the shortest of equal pages that differ by index file, slash or query', async () => {
  const home = linking('/a/index.html', '/a/', '/a?x=1', '/a', '/a?x=2', '/b');
  const copies = Object.fromEntries(['/a/index.html', '/a/', '/a?x=1', '/a', '/b'].map((path) => [path, html('Same')]));
  const { paths, reasons } = await crawlRoutes({ '/': home, '/a?x=2': html('Other'), ...copies });
  expect([paths, reasons]).toEqual([['/', '/a', '/a?x=2', '/b'], { duplicate: 3 }]);
});

test('keeps a copy when the shortest is noindex', async () => {
  const hidden = { headers: { 'x-robots-tag': 'noindex' }, body: html('Same') };
  const { paths } = await crawlRoutes({ '/': linking('/a', '/a/'), '/a': hidden, '/a/': html('Same') });
  expect(paths).toEqual(['/', '/a/']);
});

describe('traps', () => {
  test.each([
    ['a relative link', () => linking('more/')],
    ['two relative links', () => linking('left/', 'right/')],
    ['a relative link and a nonce', () => html(`${anchors('more/')}<script>${crypto.randomUUID()}</script>`)],
    ['a relative link and changing text', ({ url }) => html(`${url}${anchors('more/')}`)],
  ])('cuts a catch-all with %s', async (_name, route) => {
    const { site } = await crawlRoutes({ '*': route });
    expect(site.requests.length).toBeLessThan(40);
  });

  test("follows a shop's pagination, but not every mix of its filters", async () => {
    const shop = ({ url }) => {
      if (!url.startsWith('/shop')) return {};
      const query = new URLSearchParams(url.split('?')[1]);
      const adding = (name, value) => `/shop?${new URLSearchParams({ ...Object.fromEntries(query), [name]: value })}`;
      const page = Number(query.get('page') ?? 1);
      const filters = numbered(6, 'filter').map((name) => adding(name, 'on'));
      return naming('/shop', anchors(...filters, `/item${page}`, adding('page', Math.min(3, page + 1))));
    };
    const { site, paths } = await crawlRoutes({ '/': linking('/shop'), '*': shop });
    expect(paths).toEqual(['/', '/item1', '/item2', '/item3', '/shop']);
    expect(site.requests.length).toBeLessThan(130);
  });

  test('takes many pages under one script for an ordinary site', async () => {
    const result = await crawlRoutes({ '/': linking(...numbered(1200, '/index.php?id=')), '*': {} });
    expect(result).toMatchObject({ listed: 1201, complete: true });
  });
});
