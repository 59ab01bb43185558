import { expect, test } from 'vitest';
import { plant, robots } from './sites.js';

const SHELL = '<!doctype html><html><body><div id="root"></div><script src="/app.js"></script></body></html>';

test.each([
  ['a JavaScript shell', { '/a': SHELL }, {}, /JavaScript shell.*\/a .*--render auto/],
  ['a filter', {}, { exclude: ['/a'] }, /filters kept out 1 URL: \S+\/a /],
  ['robots.txt', robots('User-agent: sitetrawl\nDisallow: /a'), {}, /robots\.txt keeps sitetrawl.* \S+\/a /],
])('names %s as the cause of unseen links', async (_, routes, options, cause) => {
  const { notes } = await (await plant(routes)).audit(options);
  expect(notes).toContainEqual(expect.stringContaining('may have gone unseen'));
  expect(notes).toContainEqual(expect.stringMatching(cause));
});

test('has no note on a site that was seen whole', async () => {
  expect((await (await plant()).audit()).notes).toEqual([]);
});
