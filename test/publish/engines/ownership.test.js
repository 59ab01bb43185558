import { expect, test } from 'vitest';
import { ownershipFiles } from '../../../src/publish/engines/ownership.ts';
import { errorOf, saying } from './access.js';

const TOKEN = '0123456789abcdef';

test.each([TOKEN, `google${TOKEN}`, `${TOKEN}.html`, ` google${TOKEN}.html\n`])(
  "Google's file is made from %j",
  async (google) => {
    const name = `google${TOKEN}.html`;
    expect(await ownershipFiles({ google })).toEqual([{ name, content: `google-site-verification: ${name}` }]);
  },
);

test("Bing's file holds its token", async () => {
  const content = `<?xml version="1.0"?>\n<users>\n  <user>${TOKEN}${TOKEN}</user>\n</users>\n`;
  expect(await ownershipFiles({ bing: TOKEN + TOKEN })).toEqual([{ name: 'BingSiteAuth.xml', content }]);
});

test('no token gives no file', async () => expect(await ownershipFiles({})).toEqual([]));

test.each([
  ['google', ''],
  ['google', 'google.html'],
  ['google', 'google123.html'],
  ['google', `../${TOKEN}`],
  ['google', 'a'.repeat(43)],
  ['bing', ''],
  ['bing', TOKEN],
  ['bing', `<${TOKEN}${TOKEN}`],
])('the %s token %j is refused', async (engine, token) => {
  expect(await errorOf(() => ownershipFiles({ [engine]: token }))).toMatchObject(
    saying('usage', `--${engine}-verification`),
  );
});
