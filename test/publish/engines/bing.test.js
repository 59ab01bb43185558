import { expect, test } from 'vitest';
import { createBing } from '../../../src/publish/engines/bing.ts';
import { bingError, serveBing } from '../../support/engines.js';
import { accessTo, errorOf, promptly, SITE, SITEMAP, saying } from './access.js';

async function start(options) {
  const engine = await serveBing(options);
  return { engine, bing: createBing(await accessTo(engine.env)) };
}

test('a missing key is a usage error', async () => {
  expect(await errorOf(() => createBing({ env: {} }))).toMatchObject(saying('usage', /SITETRAWL_BING_KEY/));
});

test('a sitemap is submitted in one call, and is then pending', async () => {
  const { engine, bing } = await start({ key: 'needs+escapes&' });
  await bing.submit(SITE, SITEMAP);
  expect(engine.calls).toMatchObject([{ name: 'SubmitFeed', body: { siteUrl: SITE, feedUrl: SITEMAP } }]);
  expect(await bing.status(SITE)).toEqual([
    { url: SITEMAP, state: 'Pending', submittedAt: expect.any(String), urls: 0 },
  ]);
});

test('dates are read as UTC, and absent fields stay absent', async () => {
  const feeds = [
    { Url: SITEMAP, Status: 'Success', UrlCount: 7, LastCrawled: '/Date(1315781995040-0700)/' },
    { Url: SITE },
    null,
    {},
  ];
  const { bing } = await start({ feeds });
  expect(await bing.status(SITE)).toEqual([
    { url: SITEMAP, state: 'Success', urls: 7, readAt: '2011-09-11T22:59:55.040Z' },
    { url: SITE, state: 'pending' },
  ]);
});

test.each([
  [SITE, ['https://example.com.test/', 'http://example.com/'], 'http://example.com/'],
  [SITE, ['http://www.example.com/', 'https://www.example.com'], 'https://www.example.com'],
  [`${SITE}docs/`, [`${SITE}doc`, SITE], SITE],
])('%s among %j is spelled %s from then on', async (site, sites, spelling) => {
  const { engine, bing } = await start({ sites });
  await bing.submit(site, SITEMAP);
  await bing.status(site);
  expect(engine.calls.map(({ name }) => name)).toEqual(['SubmitFeed', 'GetUserSites', 'SubmitFeed', 'GetFeeds']);
  expect(engine.calls[2].body.siteUrl).toBe(spelling);
});

test.each([
  [['https://other.test/'], /no rights to https:\/\/www.example.com/],
  [[{ Url: SITE, IsVerified: false }], /is not verified/],
])('an account with %j is told what to do', async (sites, sentence) => {
  const { bing } = await start({ sites });
  await expect(bing.submit(SITE, SITEMAP)).rejects.toThrow(sentence);
});

test.each([1, 2, 4, 5, 17])('error %i is retried', async (code) => {
  const { engine, bing } = await start();
  engine.faults.SubmitFeed = [promptly(bingError(code))];
  await bing.submit(SITE, SITEMAP);
  expect(engine.feeds).toHaveLength(1);
});

test('a sitemap that Bing already has is no fault', async () => {
  const { engine, bing } = await start();
  engine.faults.SubmitFeed = bingError(12);
  await expect(bing.submit(SITE, SITEMAP)).resolves.toBeUndefined();
});

test.each([
  [1, /fault of its own/],
  [3, /not accept the API key/],
  [4, /too many requests/],
  [5, /too many requests/],
  [17, /too many requests/],
  [6, /blocked/],
  [7, /not accept the address/],
  [8, /not accept the request/],
  [9, /too many sites/],
  [10, /no account/],
  [11, /no record/],
  [13, /its role/],
  [14, /no rights/],
  [15, /unexpected state/],
  [16, /retired/],
  [99, /"ERROR!!! \*\*\* \*\*\*"/],
])('error %i is explained without the key', async (code, sentence) => {
  const { engine, bing } = await start({ key: 'top+secret' });
  engine.faults.SubmitFeed = promptly(bingError(code, 'top+secret top%2bsecret'));
  const error = await errorOf(() => bing.submit(SITE, SITEMAP));
  expect(error).toMatchObject(saying('failed', sentence));
  expect(error.message).not.toContain('secret');
});

test.each([
  [bingError(8, 'Quota remaining: 0'), /quota/],
  [{ status: 404, body: 'Endpoint not found.' }, /HTTP 404/],
  [{ status: 200, body: '<html>Sign in to this network' }, /cannot use/],
])('%j is a failure', async (reply, sentence) => {
  const { engine, bing } = await start();
  engine.faults.SubmitFeed = reply;
  await expect(bing.submit(SITE, SITEMAP)).rejects.toThrow(sentence);
});
