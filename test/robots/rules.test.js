import fc from 'fast-check';
import robotsParser from 'robots-parser';
import { expect, test } from 'vitest';
import { describeRule, parseRobots } from '../../src/robots/rules.ts';

const ORIGIN = 'https://example.com';
const parse = (text) => parseRobots(Buffer.from(text), `${ORIGIN}/robots.txt`);
const ALL = 'User-agent: *\n';
const US = 'User-agent: sitetrawl\n';

test.each([
  ['Disallow: /a', '/about', false],
  ['Disallow: /a', '/A', true],
  ['Disallow:', '/a', true],
  ['Disallow: /', '/robots.txt', true],
  ['Disallow: /a # why', '/a', false],
  ['Disallow: *.pdf$', '/a.pdf', false],
  ['Disallow: *.pdf$', '/a.pdf?v=1', true],
  ['Disallow: /a\nAllow: /a', '/a', true],
  ['Allow: /a\nDisallow: /a*', '/a', false],
  ['Disallow: /*?filter[', '/a?filter[b]=1', false],
  ['Disallow: /a|b', '/a%7Cb', false],
  ["Disallow: /*?q='", "/a?q='b'", false],
  ['Disallow: /*?', '/page?', false],
  ['Disallow: /*?', '/page', true],
  ['Disallow: /%62', '/b', false],
  ['Disallow: /~a', '/%7ea', false],
  ['Disallow: /é', '/%c3%a9', false],
  ['Disallow: /a%2Fb', '/a/b', true],
  ['Disallow: /a%2A', '/a*', false],
  ['Disallow: /a%2A', '/ab', true],
  ['Disallow: /a$b', '/a$b', false],
  ['Disallow: //', '//a', false],
  ['DISALOW : /a', '/a', false],
  ['Disallow /a', '/a', false],
])('%j allows %s: %s', (rules, path, allowed) =>
  expect(parse(ALL + rules).isAllowed(ORIGIN + path, 'sitetrawl')).toBe(allowed),
);

test.each([
  ['a named group with no rules', `${ALL}Disallow: /\n${US}`, true],
  ['a Sitemap between agents', `${US}Sitemap: /s.xml\nUser-agent: b\nDisallow: /`, false],
  ['a Crawl-delay between agents', `${US}Crawl-delay: 5\n\nUser-agent: b\nDisallow: /`, false],
  ['two groups for us', `${US}Disallow: /x\n${ALL}Allow: /\n${US}Disallow: /a`, false],
  ['a version after the token', 'User-agent: SiteTrawl/1.0\rDisallow: /', false],
  ['a part of the token', 'User-agent: site\nDisallow: /', true],
  ['rules before any group', `Disallow: /\n${ALL}`, true],
  ['a byte-order mark', `\ufeff${ALL}Disallow: /`, false],
  ['UTF-16', Buffer.from(`\ufeff${ALL}Disallow: /`, 'utf16le'), false],
  ['a rule past 500 KiB', `${ALL}${'#'.repeat(512_000)}\nDisallow: /`, true],
  ['a rule cut at 500 KiB', `${ALL.padEnd(512_000 - 12, '#')}\nDisallow: /private`, true],
])('%s', (_, text, allowed) => expect(parse(text).isAllowed(`${ORIGIN}/a`, 'sitetrawl')).toBe(allowed));

test('a full browser-style string gets the group of its token', () => {
  const robots = parse('User-agent: googlebot\nDisallow: /');
  expect(robots.isAllowed(`${ORIGIN}/a`, 'Mozilla/5.0 (compatible; Googlebot/2.1)')).toBe(false);
});

test.each([
  ['http://example.com/a', true],
  ['https://other.test/a', true],
  ['https://example.com:8443/a', true],
  ['https://example.com:443/a', false],
])('the file speaks for its own origin alone: %s', (url, allowed) => {
  expect(parse(`${ALL}Disallow: /`).isAllowed(url, 'sitetrawl')).toBe(allowed);
});

test('an allowed index file opens its folder to Google alone', () => {
  const robots = parse(`${ALL}Disallow: /\nAllow: /d/index.html`);
  expect(['Googlebot', 'sitetrawl'].map((agent) => robots.isAllowed(`${ORIGIN}/d/`, agent))).toEqual([true, false]);
});

test.each([
  [`${ALL}Crawl-delay: 0.5`, 0.5],
  [`${ALL}Crawl-delay: 9\n${US}Disallow: /a\nCrawl-delay: 2`, 2],
  [`User-agent: b\nCrawl-delay: 9\n${ALL}Disallow: /a`, undefined],
  [`${ALL}Crawl-delay: Infinity`, undefined],
  [`${ALL}Crawl-delay: -1`, undefined],
  [`${ALL}Crawl-delay: ${'9'.repeat(400)}`, undefined],
])('crawl delay %#', (text, seconds) => expect(parse(text).crawlDelaySeconds('sitetrawl')).toBe(seconds));

test('a decision names its line', () => {
  const decision = parse(`# Hello\r\n${ALL}\nDisallow: /b\nDisallow: /a # why`).decide(`${ORIGIN}/a`, 'sitetrawl');
  expect(describeRule(decision)).toBe('robots.txt line 5, "Disallow: /a"');
});

test('sitemaps are absolute and distinct', () => {
  expect(parse(`Sitemap: /s.xml\nsitemap: ${ORIGIN}/s.xml\nSitemap:\nSitemap: ftp://a.test/`).sitemaps).toEqual([
    `${ORIGIN}/s.xml`,
  ]);
});

test('a missing address is a clear error', () =>
  expect(() => parseRobots('', 'robots.txt')).toThrow(/needs the address/));

const manyWildcards = (count) =>
  Array.from({ length: count }, (_, i) => `Disallow: /${'*a'.repeat(3)}*b${i}$`).join('\n');

test('matches 2,400 wildcard rules against the longest URL', () => {
  const robots = parse(ALL + manyWildcards(2400));
  expect(robots.decide(`${ORIGIN}/${'a'.repeat(2020)}`, 'sitetrawl')).toEqual({ allowed: true });
  expect(robots.decide(`${ORIGIN}/${'a'.repeat(2020)}b0`, 'sitetrawl')).toMatchObject({ allowed: false, line: 2 });
});

test('past the limit on matching, allows no long URL and says why', () => {
  const robots = parse(ALL + manyWildcards(9000));
  const decision = robots.decide(`${ORIGIN}/${'a'.repeat(2000)}`, 'sitetrawl');
  expect(decision).toMatchObject({ allowed: false, overLimit: true });
  expect(describeRule(decision)).toContain('too many wildcard rules');
  expect(robots.isAllowed(`${ORIGIN}/about`, 'sitetrawl')).toBe(true);
});

test('thousands of rules that share most of their text leave an ordinary URL decided', () => {
  const rules = Array.from({ length: 9000 }, (_, i) => `Disallow: /*/garden-products/*?f${i}=`);
  const robots = parse(ALL + rules.join('\n'));
  const url = `${ORIGIN}/shop/garden-products/a-green-watering-can-with-a-long-spout`;
  expect(robots.decide(url, 'sitetrawl')).toEqual({ allowed: true });
  expect(robots.decide(`${url}?f7=1`, 'sitetrawl')).toMatchObject({ allowed: false, line: 9 });
});

test('long rules whose text all occurs in the URL count towards the limit by their length', () => {
  const rules = Array.from({ length: 20 }, (_, i) => `Disallow: /${'*a'.repeat(100 + i)}*b*a`);
  const decision = parse(ALL + rules.join('\n')).decide(`${ORIGIN}/${'a'.repeat(2000)}b`, 'sitetrawl');
  expect(decision).toMatchObject({ allowed: false, overLimit: true });
});

test('a rule that is repeated throughout the file counts once, at its first line', () => {
  const decision = parse(ALL + 'Allow: /*a\n'.repeat(9000)).decide(`${ORIGIN}/${'a'.repeat(2000)}`, 'sitetrawl');
  expect(decision).toEqual({ allowed: true, line: 2, rule: 'Allow: /*a' });
});

test('picks the same rule as robots-parser does when it is given the whole file', () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 5 });
  const rule = fc.tuple(fc.constantFrom('Allow: /', 'Disallow: /'), text('a', 'b', '/', '*'), fc.constantFrom('', '$'));
  const agrees = (rules, path) => {
    const file = ALL + rules.map((parts) => parts.join('')).join('\n');
    const url = `${ORIGIN}/a${path}`;
    const expected = robotsParser(`${ORIGIN}/robots.txt`, file).getMatchingLineNumber(url, 'sitetrawl');
    expect(parse(file).decide(url, 'sitetrawl').line ?? -1).toBe(expected);
  };
  fc.assert(fc.property(fc.array(rule), text('a', 'b', '/'), agrees), { seed: 1, numRuns: 1000 });
});
