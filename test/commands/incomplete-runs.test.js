// Where a crawl gives up by its own rules, it must not claim to have seen the whole site.
import { expect, test } from 'vitest';
import { canonical, page, plant } from '../audit/sites.js';
import { moved, numbered } from '../support/site.js';

const FILTERS = ['colour', 'size', 'brand', 'price', 'rating', 'stock', 'style', 'season'];

/** A shop page that links to itself with each further filter. */
function shop({ url }) {
  const chosen = [...new URL(url, 'http://example.test').searchParams.keys()];
  const withFilter = (name) =>
    `/shop?${[...chosen, name]
      .sort()
      .map((each) => `${each}=1`)
      .join('&')}`;
  return page(url, canonical('/shop'), ...FILTERS.filter((name) => !chosen.includes(name)).map(withFilter));
}

const chainOf = (length) => ({
  links: ['/r0'],
  ...Object.fromEntries(numbered(length, '/r').map((path, i) => [path, moved(`/r${i + 1}`)])),
  [`/r${length}`]: page('The end'),
});

test.each([
  // A further filter shows no link that the listing lacks, so an orphan is still known to be one.
  ['filters that combine', { links: ['/shop'], '*': shop }, true, 'unlinked'],
  [
    'a few filters that do not combine',
    { links: ['/shop?colour=1', '/shop?size=1'], '*': ({ url }) => page(url) },
    true,
    'unlinked',
  ],
  ['a very long chain of redirects', chainOf(40), false, null],
  ['a short chain of redirects', chainOf(3), true, 'unlinked'],
])('a crawl of a site with %s', async (_, routes, isComplete, reasonOfOrphan) => {
  const { site, space, explain } = await plant({ ...routes, '/orphan': page('Orphan') });
  expect((await space.crawl(site)).complete).toBe(isComplete);
  expect((await explain('/orphan')).reason).toBe(reasonOfOrphan);
});
