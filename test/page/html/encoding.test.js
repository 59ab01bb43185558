import { expect, test } from 'vitest';
import { decodeAndScan } from '../../../src/page/html/encoding.ts';
import { pathsOf, readPage } from '../read-page.js';

const bytes = (text) => Buffer.from(text, 'latin1');

test.each([
  ['a mark beats the header', '\xef\xbb\xbf\xc3\xa9', 'text/html; charset=latin1', 'utf-8', 'é'],
  ['UTF-16LE', '\xff\xfe\xe9\0', 'text/html', 'utf-16le', 'é'],
  ['UTF-16BE', '\xfe\xff\0\xe9', 'text/html', 'utf-16be', 'é'],
  ['the header beats a meta', '<meta charset=utf-8>\x80', 'text/html; Charset="ISO-8859-1"', 'windows-1252', '€'],
  ['an unknown label is passed over', '<meta charset=koi8-r>\xc1', 'text/html; charset=nope', 'koi8-r', 'а'],
  [
    'http-equiv',
    '<meta http-equiv=content-type content="text/html; charset=sjis">\x83\x5c',
    undefined,
    'shift_jis',
    'ソ',
  ],
  ['a late meta', `<!--${' '.repeat(9000)}--><meta charset=latin2>\xb1`, 'text/html', 'iso-8859-2', 'ą'],
  ['a meta in a script', '<script>"<meta charset=latin2>"</script>\xb1', 'text/html', 'iso-8859-2', 'ą'],
  ['the first meta counts', '<meta charset=utf-8><meta charset=latin2>\xc3\xa9', 'text/html', 'utf-8', 'é'],
  ['a meta in a comment', '<!--<meta charset=latin2>-->\xb1', 'text/html', 'windows-1252', '±'],
  ['a meta cannot say UTF-16', '<meta charset=utf-16>\xc3\xa9', 'text/html', 'utf-8', 'é'],
  ['x-user-defined', '<meta charset=x-user-defined>\x80', 'text/html', 'windows-1252', '€'],
  ['ISO-2022-JP', '<meta charset=iso-2022-jp>\x1b$B%=\x1b(B', 'text/html', 'iso-2022-jp', 'ソ'],
  ['a label that cannot be decoded', '\xc3\xa9', 'text/html; charset=iso-2022-kr', 'utf-8', 'é'],
  ['a very late meta', `<!--${' '.repeat(90_000)}--><meta charset=latin2>\xb1`, 'text/html', 'iso-8859-2', 'ą'],
  ['undeclared UTF-8', '\xc3\xa9', 'text/html', 'utf-8', 'é'],
  ['XHTML', 'a', 'application/xhtml+xml', 'utf-8', 'a'],
  ['an XML declaration', '<?xml version="1.0" encoding="latin2"?>\xb1', 'application/xhtml+xml', 'iso-8859-2', 'ą'],
])('%s', (_, body, contentType, encoding, text) => {
  const decoded = decodeAndScan(bytes(body), contentType);
  expect([decoded.encoding, decoded.scan.mainText.toString()]).toEqual([encoding, text]);
});

test.each([
  ['latin1', '/\xe9?q=\xe9', '/%C3%A9?q=%E9'],
  ['latin1', '/?q=&#x4e2d;', '/?q=%26%2320013%3B'],
  ['latin1', '/?q=&#x1f600;', '/?q=%26%23128512%3B'],
  ['shift_jis', '/?q=\x83\x5c', '/?q=%83%5C'],
  ['utf-8', '/?q=\xc3\xa9', '/?q=%C3%A9'],
])('in %s, the link %j leads to %s', (charset, href, path) => {
  expect(pathsOf(readPage(bytes(`<meta charset=${charset}><a href="${href}">`)).links)).toEqual([path]);
});

test('a page that is all ASCII still escapes a query in the encoding that it names', () => {
  const linkIn = (charset) =>
    pathsOf(
      readPage(`<meta charset="${charset}"><a href="/s?q=&eacute;">Find</a>`, { 'content-type': 'text/html' }).links,
    );
  expect([linkIn('utf-8'), linkIn('windows-1252')]).toEqual([['/s?q=%C3%A9'], ['/s?q=%E9']]);
});
