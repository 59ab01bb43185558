import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRobots } from '../../src/index.ts';
import { pattern } from '../../src/settings/web-kinds.ts';
import { compilePattern } from '../../src/url/pattern.ts';

const DAY = 'route:/{digits}/{digits}/{digits}/$';

test.each([
  [DAY, '/2024/03/05/', true],
  [DAY, '/2024/03/05/a-post/', false],
  [DAY, '/2024/03/10-tips/', false],
  [DAY, '/2024/03//', false],
  ['route:/tag/{segment}/$', '/tag/caf%C3%A9/', true],
  ['route:/tag/{segment}/$', '/tag/a/b/', false],
  ['route:/{segment}$', '/a?page=2', false],
  ['route:/{segment}.pdf$', '/a.pdf.pdf', true],
  ['route:*?page={digits}$', '/shop/?page=12', true],
  ['route:*{digits}$', '/caf%C3%A9', false],
  ['route:/é/{digits}$x', '/%C3%A9/1$x', true],
  ['route:/%7B{digits}', '/%7B1', true],
  // With no prefix, braces stand for themselves.
  ['/{digits}/', '/2024/', false],
  ['/{digits}/', '/%7Bdigits%7D/', true],
  ['/route:{segment}', '/route:a', false],
])('%s on %s is %s', (written, path, expected) => {
  expect(compilePattern(written)(path)).toBe(expected);
});

test.each(['route:', 'route:blog', 'route:/{year}/', 'route:/{digits', 'route:/{digits:4}'])(
  '%s is refused',
  (written) => {
    expect(pattern.read(written)).toBeUndefined();
  },
);

test('robots.txt knows no routes', () => {
  const robots = parseRobots(
    'User-agent: *\nDisallow: route:/{digits}\nDisallow: /{segment}',
    'https://example.com/robots.txt',
  );
  expect(robots.isAllowed('https://example.com/1', 'googlebot')).toBe(true);
});

test('a route agrees with the regular expression that it stands for', () => {
  const SOURCES = { '*': '.*', '{digits}': '\\d+', '{segment}': '[^/?]+', '?': '\\?', '/': '/', a: 'a', 1: '1' };
  const tokens = fc.array(fc.constantFrom(...Object.keys(SOURCES)), { maxLength: 5 });
  const characters = fc.array(fc.constantFrom(...'/?a12'), { maxLength: 8 });
  const agrees = (route, end, rest) => {
    const path = `/${rest.join('')}`;
    const expression = new RegExp(`^/${route.map((token) => SOURCES[token]).join('')}${end}`);
    return compilePattern(`route:/${route.join('')}${end}`)(path) === expression.test(path);
  };
  fc.assert(fc.property(tokens, fc.constantFrom('', '$'), characters, agrees), { seed: 1, numRuns: 5000 });
});

test('a route that would make a regular expression backtrack for ever gives its answer', () => {
  const matches = compilePattern(`route:/${'{digits}*{segment}'.repeat(40)}x$`);
  expect(matches(`/${'1'.repeat(2000)}`)).toBe(false);
});
