import { expect, test } from 'vitest';
import { readDirectives } from '../../src/page/directives.ts';
import { readPage } from './read-page.js';

const brief = (directives = []) => directives.map(({ agent, rule }) => `${agent} ${rule}`);

test.each([
  [['NoIndex, nofollow'], ['* noindex', '* nofollow']],
  [['none'], ['* noindex', '* nofollow']],
  [['index', 'noindex', 'noindex'], ['* noindex']],
  [['all, max-image-preview: none'], []],
  [['max-snippet: 5, noindex'], ['* noindex']],
  [['googlebot: noindex, nofollow'], ['googlebot noindex', 'googlebot nofollow']],
  [
    ['bingbot: nofollow', 'noindex'],
    ['bingbot nofollow', '* noindex'],
  ],
  [['unavailable_after: never'], []],
])('X-Robots-Tag %j', (lines, expected) => expect(brief(readDirectives(lines))).toEqual(expected));

test.each([
  ['<meta name=ROBOTS content="noindex nofollow">', ['* noindex', '* nofollow']],
  ['<body><p><meta name=sitetrawl content=noindex>', ['sitetrawl noindex']],
  ['<meta name=googlebot-news content=noindex>', ['googlebot-news noindex']],
  ['<meta name=description content=noindex>', []],
  ['<!-- <meta name=robots content=noindex> -->', []],
])('%s', (html, expected) => expect(brief(readPage(html).page.directives)).toEqual(expected));

test.each(['2020-06-25T15:00:00Z', 'Thu, 25 Jun 2020 15:00:00 GMT', 'Thursday, 25-Jun-20 07:00:00 PST'])(
  'unavailable_after %s',
  (date) => {
    expect(readDirectives([`unavailable_after: 2030-01-01, unavailable_after: ${date}, nofollow`])).toMatchObject([
      { rule: 'noindex', fromMs: Date.UTC(2020, 5, 25, 15) },
      { rule: 'nofollow' },
    ]);
  },
);

test('a rule for all survives a long list of other crawlers', () => {
  const others = Array.from({ length: 80 }, (_, i) => `bot${i}: noindex`);
  expect(readDirectives([...others, 'noindex']).at(-1)).toEqual({
    agent: '*',
    rule: 'noindex',
    source: 'X-Robots-Tag: noindex',
  });
});
