import { expect, test } from 'vitest';
import { decodeFile, decodePieces, FileDecoder } from '../../src/text/text-decoder.ts';

const bytes = (text) => Buffer.from(text, 'latin1');
const declaring = (name) => `<?xml version="1.0" encoding="${name}"?>`;

test.each([
  ['ASCII', 'abcd', undefined, 'abcd', false],
  ['UTF-8', 'abcd\xe2\x82\xac!', undefined, 'abcd€!', false],
  ['UTF-8 with a later bad byte', 'abcd\xc3\xa9\xe9!', undefined, 'abcdé\ufffd!', false],
  ['a replacement character', 'abcd\xef\xbf\xbd', undefined, 'abcd\ufffd', false],
  ['Windows-1252', 'abcd\xe9 \x80', undefined, 'abcdé €', true],
  ['Windows-1252 in the last byte', 'abcd\xe9', undefined, 'abcdé', true],
  ['a named encoding', 'abcd\xed\xee', 'windows-1251', 'abcdно', false],
  ['a named encoding of two bytes', 'abcd\x83\x5c', 'shift_jis', 'abcdソ', false],
  ['a mark, whatever is named', '\xef\xbb\xbfa\xc3\xa9', 'windows-1251', 'aé', false],
  ['UTF-16 with a mark', '\xfe\xff\0a\0\xe9', undefined, 'aé', false],
  ['UTF-16 with no mark', 'a\0b\0\xe9\0', undefined, 'abé', false],
])('reads %s, however it is cut into pieces', async (_, file, encoding, text, fallsBack) => {
  for (let cut = 4; cut <= file.length; cut++) {
    const result = { text: '', fallsBack: false };
    const onFallback = () => {
      result.fallsBack = true;
    };
    const pieces = [bytes(file.slice(0, cut)), bytes(file.slice(cut))];
    for await (const piece of decodePieces(pieces, { encoding, onFallback })) result.text += piece;
    expect(result).toEqual({ text, fallsBack });
  }
});

test.each([
  [`${declaring('windows-1251')}\xed`, 'н'],
  [`\n ${declaring('windows-1251')}\xed`, 'н'],
  [`${declaring('UTF-8')}\xed`, 'í'],
  [`${declaring('UTF-16')}\xc3\xad`, 'í'],
  ['url,<meta charset="windows-1251">,\xc3\xad', 'í'],
])('%j ends in %s', (file, last) => {
  expect(decodeFile(bytes(file)).at(-1)).toBe(last);
});

test('says when UTF-8 is damaged', () => {
  const decoder = new FileDecoder(bytes('\xc3\xa9'));
  decoder.write(bytes('\xc3\xa9'));
  expect(decoder.damaged).toBe(false);
  decoder.write(bytes('\xe9 '));
  expect(decoder.damaged).toBe(true);
});
