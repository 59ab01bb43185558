import { expect, test } from 'vitest';
import { hideCredentials, parseSeed } from '../../src/url/seed.ts';

test.each([
  [' example.com ', 'https://example.com/'],
  ['example.com:8443/a', 'https://example.com:8443/a'],
  ['HTTP://example.com', 'http://example.com/'],
  ['localhost:3000', 'http://localhost:3000/'],
  ['app.localhost?a=1', 'http://app.localhost/?a=1'],
  ['localhost.example.com', 'https://localhost.example.com/'],
  ['127.0.0.1:8080', 'http://127.0.0.1:8080/'],
  ['[::1]:8080', 'http://[::1]:8080/'],
  ['user:secret@localhost:3000', 'http://user:secret@localhost:3000/'],
])('%s means %s', (text, href) => expect(parseSeed(text).href).toBe(href));

test.each([
  '',
  './site',
  '/var/www',
  'C:\\site',
  'ftp://example.com',
  'mailto:a@example.com',
  'https//example.com',
  'two words',
])('%j is refused', (text) => expect(() => parseSeed(text)).toThrow(/is not a web address/));

test.each([
  ['ftp://user:secret@example.com/a', 'ftp://***@example.com/a'],
  ['https://user:se/c@ret@example.com', 'https://***@example.com'],
  ['https://token@example.com', 'https://***@example.com'],
  ['user:secret@example.com', '***@example.com'],
  ['https://example.com/@team', 'https://example.com/@team'],
])('%s is shown as %s', (text, shown) => expect(hideCredentials(text)).toBe(shown));

test('an error shows no password', () => {
  expect(() => parseSeed('ftp://user:secret@example.com')).toThrow('"ftp://***@example.com"');
});
