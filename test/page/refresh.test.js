import { expect, test } from 'vitest';
import { parseRefresh } from '../../src/page/refresh.ts';

test.each([
  ['0; url=/a', 0, '/a'],
  [' 5 , URL = /a ', 5, '/a'],
  ["0;url='/a b' rest", 0, '/a b'],
  ['0; "/a', 0, '/a'],
  ['.5 /a', 0, '/a'],
  ['1.9;urls.html', 1, 'urls.html'],
])('%s', (content, delaySeconds, href) => expect(parseRefresh(content)).toEqual({ delaySeconds, href }));

test.each([undefined, '', '30', '0; url=', 'url=/a', '-1; url=/a', '0x; url=/a'])('%j leads nowhere', (content) =>
  expect(parseRefresh(content)).toBeUndefined(),
);
