import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lintRobots } from '../../src/robots/lint.ts';
import { parseRobots } from '../../src/robots/rules.ts';
import { closestWord } from '../../src/settings/suggest.ts';

const SITE = 'https://example.com';
const HEAD = `Sitemap: ${SITE}/sitemap.xml\nUser-agent: *\n`;
const lint = (content) =>
  lintRobots(Buffer.from(content), closestWord).map(({ code, lines }) => `${code} ${lines}`.trim());

test.each([
  ['Disallow: /\nAllow: /a\nCrawl-delay: 2\nUser-agent: b\nDisallow: /', []],
  ['Dissallow: /a\nAlow: /b', ['key-typo 3', 'key-typo-ignored 4']],
  [`Disallow /a\nSitemap ${SITE}/b.xml`, ['missing-colon 3,4']],
  ['Noindex: /a\nColour: red\nsome words here', ['noindex 3', 'unknown-directive 4', 'not-a-directive 5']],
  ['Disallow: a\nDisallow: /a /b', ['pattern-start 3', 'several-patterns 4']],
  ['Disallow:\u00a0/a', ['invisible-character 3']],
  ['Sitemap: /b.xml', ['sitemap-relative 3']],
  ['Disallow: /', ['everything-blocked 3']],
  ['Crawl-delay: 5\n\nUser-agent: b\nDisallow: /a', ['crawl-delay-joins-groups 3']],
])('warns of %j', (rules, problems) => expect(lint(HEAD + rules)).toEqual(problems));

test.each([
  ['Disallow: /a', ['rule-outside-group 1', 'no-sitemap']],
  ['<!DOCTYPE html>\n<p>Hello', ['html-page 1']],
  [Buffer.from(`\ufeff${HEAD}`, 'utf16le'), ['utf-16 1']],
  [Buffer.from(HEAD, 'utf16le'), ['binary 1']],
  [Buffer.from(`${HEAD}Disallow: /é`, 'latin1'), ['not-utf8 3']],
  [`${HEAD}Disallow: /${'a'.repeat(512_000)}`, ['too-large 3']],
])('warns of a whole file: %#', (content, problems) => expect(lint(content)).toEqual(problems));

test('a byte that is not UTF-8 matches its own escape', () => {
  const bytes = Buffer.concat([Buffer.from(`${HEAD}Disallow: /ñ`), Buffer.from([0xe9])]);
  const { isAllowed } = parseRobots(bytes, SITE);
  expect(['/ñ%e9', '/ñé'].map((path) => isAllowed(path, 'a'))).toEqual([false, true]);
});

test('any bytes give a decision, and warnings on lines that exist', () => {
  const words = [
    'User-agent:',
    '\nDisallow:',
    '\nAllow: /',
    'Sitemap:',
    'Crawl-delay:',
    HEAD,
    ...'*$/%# \r\n\0é\ufeff',
  ];
  const piece = fc.oneof(
    fc.constantFrom(...words).map((word) => Buffer.from(word)),
    fc.uint8Array({ maxLength: 3 }),
  );
  const property = fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), fc.webPath(), (pieces, path) => {
    const bytes = Buffer.concat(pieces);
    const { allowed, rule } = parseRobots(bytes, SITE).decide(SITE + path, 'Googlebot');
    expect(allowed).toBe(rule === undefined || /^allow/i.test(rule));
    const lineCount = bytes.toString('latin1').split(/[\r\n]/).length;
    const lines = lintRobots(bytes, closestWord).flatMap((problem) => problem.lines);
    expect(lines.filter((line) => !(line >= 1 && line <= lineCount))).toEqual([]);
  });
  fc.assert(property, { seed: 9309, numRuns: 1000 });
});
