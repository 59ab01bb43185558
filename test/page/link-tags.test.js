import { expect, test } from 'vitest';
import { isCanonical, isFollowed, linksOfHeaders } from '../../src/page/link-tags.ts';

test.each([
  ['</a>; rel="canonical"', [['/a', 'canonical']]],
  [
    '</a,b>;REL=Next, </c> ; rel = "prev start"',
    [
      ['/a,b', 'next'],
      ['/c', 'prev', 'start'],
    ],
  ],
  ['</a>; title="x, <y>; rel=next"; rel=up; rel=next', [['/a', 'up']]],
  ['</\xc3\xa9>; rel=next', [['/%c3%a9', 'next']]],
  ['nonsense', []],
])('Link: %s', (link, expected) => {
  expect(linksOfHeaders({ link }).map(({ href, rels }) => [href, ...rels])).toEqual(expected);
});

test.each([
  ['rel=canonical', true, false],
  ['rel=canonical; media=print', false, false],
  ['rel=alternate; hreflang=es', false, true],
  ['rel=alternate; type="application/rss+xml"', false, false],
  ['rel=prev', false, true],
  ['rel=preload', false, false],
])('%s: canonical %s, followed %s', (params, canonical, followed) => {
  const [link] = linksOfHeaders({ link: `</a>; ${params}` });
  expect([isCanonical(link), isFollowed(link)]).toEqual([canonical, followed]);
});
