import { expect, test } from 'vitest';
import { decodeFile, decodeHead, decodePieces } from '../../src/text/text-decoder.ts';

const bytes = (text) => Buffer.from(text, 'latin1');
const declaring = (name) => `<?xml version="1.0" encoding="${name}"?>`;

test.each([
  ['ASCII', 'abcd', undefined, 'abcd', false],
  ['UTF-8', 'abcd\xe2\x82\xac!', undefined, 'abcd€!', false],
  ['UTF-8 of four bytes, at the end', 'abcd\xf0\x9f\x98\x80', undefined, 'abcd😀', false],
  ['a replacement character', 'abcd\xef\xbf\xbd', undefined, 'abcd\ufffd', false],
  ['Windows-1252', 'abcd\xe9 \x80', undefined, 'abcdé €', true],
  ['Windows-1252 in the last byte', 'abcd\xe9', undefined, 'abcdé', true],
  ['a named encoding', 'abcd\xed\xee', 'windows-1251', 'abcdно', false],
  ['a named encoding of two bytes', 'abcd\x83\x5c', 'shift_jis', 'abcdソ', false],
  ['a mark, whatever is named', '\xef\xbb\xbfa\xc3\xa9', 'windows-1251', 'aé', false],
  ['UTF-16 with a mark', '\xfe\xff\0a\0\xe9', undefined, 'aé', false],
  ['UTF-16 with no mark, when it is named', 'a\0b\0\xe9\0', 'utf-16le', 'abé', false],
])('reads %s, however it is split into pieces', async (_, file, encoding, text, fallsBack) => {
  for (let at = 4; at <= file.length; at++) {
    const result = { text: '', fallsBack: false };
    const onFallback = () => {
      result.fallsBack = true;
    };
    const pieces = [bytes(file.slice(0, at)), bytes(file.slice(at))];
    for await (const piece of decodePieces(pieces, { encoding, onFallback })) result.text += piece;
    expect(result).toEqual({ text, fallsBack });
  }
});

test.each([
  [`${declaring('windows-1251')}\xed`, 'н'],
  [`\n ${declaring('windows-1251')}\xed`, 'н'],
  [`${declaring('UTF-8')}\xed`, '\ufffd'],
  [`${declaring('UTF-16')}\xc3\xad`, 'í'],
  ['url,lastmod,head\nhttps://example.com/,2024-01-05,<meta charset="windows-1251">\xc3\xad', 'í'],
])('%j ends in %s', (file, last) => {
  expect(decodeFile(bytes(file)).at(-1)).toBe(last);
});

test('reads UTF-16 XML that has no mark', () => {
  const xml = `${declaring('UTF-16')}é`;
  expect(decodeFile(Buffer.from(xml, 'utf16le'))).toBe(xml);
});

test('a bad byte in a later piece does not change the encoding', async () => {
  let text = '';
  for await (const piece of decodePieces(['\xc3\xa9 ', '\xe9 ', '\xc3\xa9'].map(bytes))) text += piece;
  expect(text).toBe('é \ufffd é');
});

test('a first piece that ends inside a character is still UTF-8', () => {
  expect(decodeHead(bytes('\xc3\xa9 \xe2\x82'))).toBe('é ');
});
