// Inputs large enough that quadratic work would not finish.
import { expect, test } from 'vitest';
import { parseRobots } from '../../src/robots/rules.ts';
import { ORIGIN, pathsOf, readPage } from './read-page.js';

const megabyteOf = (unit) => unit.repeat(2 ** 20 / unit.length);
const linksAround = (middle) => pathsOf(readPage(`<a href=/before>${middle}<a href=/after>`).links);

test.each(['<', '&', '&#1', '"', '<div>', '</div>', '<svg>', '<!---->', '<meta>', '<div id=app>', '<nav></main>'])(
  'a megabyte of %s hides no link',
  (unit) => expect(linksAround(megabyteOf(unit))).toEqual(['/before', '/after']),
);

test.each(['<b ', '</b ', '<!', '<!--x', '<script>', '<script><!--', '<title>', '<template>', '<svg><![CDATA['])(
  'a megabyte of %s swallows the rest',
  (unit) => expect(linksAround(megabyteOf(unit))).toEqual(['/before']),
);

test('an unclosed quote swallows the rest', () => {
  expect(linksAround(`<b c="${megabyteOf("<a href='/x'>")}`)).toEqual(['/before']);
});

test('a huge host is no link', () => {
  expect(linksAround(`<a href="//a${megabyteOf('\u0301\u0316')}/">`)).toEqual(['/before', '/after']);
});

test('a huge base makes relative links overlong, and leaves the others', () => {
  const relative = Array.from({ length: 10_000 }, (_, i) => `<a href=${i}>`).join('');
  const { page, links } = readPage(`<base href=/${megabyteOf('a')}/>${relative}<a href=/b>`);
  expect([page.overlongLinks, pathsOf(links)]).toEqual([10_000, ['/b']]);
});

test.each([' ', ',', 'a:', 'index,', 'unavailable_after:'])('noindex is found after a megabyte of %j', (unit) => {
  const { page } = readPage(`<meta name=robots content="a${megabyteOf(unit)}b,noindex">`);
  expect(page.directives).toMatchObject([{ agent: '*', rule: 'noindex' }]);
});

test.each(['<', '<>', ' ', ';a ', '<a>;b="c",'])('a canonical is found after a Link header full of %j', (unit) => {
  const link = `</x>;${unit.repeat(65_000 / unit.length)}, </b>; rel=canonical`;
  expect(readPage('', { link }).page.canonical.url).toBe(`${ORIGIN}/b`);
});

test('a script with a huge type does not run', () => {
  expect(readPage(`<script type="${megabyteOf(' ')}x"></script>`).page.shell).toBeUndefined();
});

test('a huge Crawl-delay is ignored', () => {
  const robots = parseRobots(`User-agent: *\nCrawl-delay: ${'9'.repeat(500_000)}x`, `${ORIGIN}/robots.txt`);
  expect(robots.crawlDelaySeconds('sitetrawl')).toBeUndefined();
});
