import { expect, test } from 'vitest';
import { compilePattern } from '../../src/url/pattern.ts';

test.each([
  ['/a', '/about', true],
  ['/a', '/b/a', false],
  ['/a', '/A', false],
  ['/a$', '/a', true],
  ['/a$', '/a/', false],
  ['*.pdf$', '/d/a.pdf', true],
  ['*.pdf$', '/a.pdf?v=1', false],
  ['/*?', '/a?', true],
  ['/a*b*c', '/acb', false],
  ['/ab*b$', '/ab', false],
  ['/a.c', '/abc', false],
  ['/é', '/%C3%A9', true],
  ['/*?filter[', '/a?filter%5Bb%5D=1', true],
  ["/*?q='", '/a?q=%27', true],
  ['/a$b', '/a$b', true],
  ['/a%2A$', '/a*', true],
  ['/a%2A', '/ab', false],
])('%s against %s: %s', (pattern, path, matches) => expect(compilePattern(pattern)(path)).toBe(matches));
