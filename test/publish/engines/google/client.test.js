import { expect, test } from 'vitest';
import { createGoogle } from '../../../../src/publish/engines/google/client.ts';
import { googleError, serveGoogle } from '../../../support/engines.js';
import { setDate } from '../../../support/nights.js';
import { numbered } from '../../../support/site.js';
import { accessTo, errorOf, promptly, SITE, SITEMAP, saying } from '../access.js';

const DOMAIN = 'sc-domain:example.com';
const DOCS = `${SITE}docs/`;
const as = (permissionLevel, siteUrl = SITE) => ({ siteUrl, permissionLevel });

async function start(options) {
  const engine = await serveGoogle({ properties: [SITE], ...options });
  return { engine, google: createGoogle(await accessTo(engine.env)) };
}

test.each([
  [SITE, SITEMAP, [DOMAIN, SITE], SITE],
  [SITE, SITEMAP, ['sc-domain:ample.com', 'http://www.example.com/', DOCS, DOMAIN], DOMAIN],
  [SITE, SITEMAP, [as('siteRestrictedUser'), as('SITE_OWNER', DOMAIN)], DOMAIN],
  [DOCS, `${DOCS}sitemap.xml`, [SITE, DOCS], DOCS],
  [DOCS, SITEMAP, [DOCS, SITE], SITE],
])('for %s, %s goes among %j to %s', async (site, sitemap, properties, chosen) => {
  const { engine, google } = await start({ properties });
  await google.submit(site, sitemap);
  expect(engine.called('submit')).toMatchObject([{ property: chosen }]);
  expect(await google.status(site)).toMatchObject([{ url: sitemap, state: 'pending' }]);
});

test.each([
  [[], /No Search Console property.*add sitetrawl@project.example.com/],
  [['https://example.com/'], /sees https:\/\/example.com\/;/],
  [[as('SITE_RESTRICTED_USER')], /Restricted permission/],
  [[as('siteUnverifiedUser')], /not verified/],
])('an account with %j cannot submit', async (properties, sentence) => {
  const { google } = await start({ properties });
  await expect(google.submit(SITE, SITEMAP)).rejects.toThrow(sentence);
});

test("status counts pages, and leaves out other hosts' sitemaps", async () => {
  const contents = [
    { type: 'image', submitted: '9' },
    { type: 'web', submitted: '120', indexed: '0' },
  ];
  const read = { path: SITEMAP, lastDownloaded: '2026-03-01T10:00:00Z', errors: '2', warnings: '0', contents };
  const sitemaps = [read, { path: 'https://shop.example.com/sitemap.xml' }, {}];
  const { google } = await start({ properties: [as('siteRestrictedUser', DOMAIN)], sitemaps });
  expect(await google.status(SITE)).toEqual([
    { url: SITEMAP, state: 'read', readAt: '2026-03-01T10:00:00.000Z', urls: 120, errors: 2, warnings: 0 },
  ]);
});

test.each([
  [
    {
      verdict: 'PASS',
      coverageState: 'Submitted and indexed',
      lastCrawlTime: '2026-03-01T10:00:00Z',
      googleCanonical: SITE,
      userCanonical: DOCS,
    },
    {
      indexed: true,
      coverage: 'Submitted and indexed',
      lastCrawledAt: '2026-03-01T10:00:00.000Z',
      googleCanonical: SITE,
      userCanonical: DOCS,
    },
  ],
  [
    { verdict: 'NEUTRAL', coverageState: 'Page with redirect' },
    { indexed: false, coverage: 'Page with redirect' },
  ],
  [
    { verdict: 'FAIL', coverageState: 'Soft 404' },
    { indexed: false, coverage: 'Soft 404' },
  ],
  [{ verdict: 'VERDICT_UNSPECIFIED', lastCrawlTime: '1970-01-01T00:00:00Z' }, { coverage: 'No verdict' }],
])('inspection %# is read', async (given, read) => {
  const { google } = await start({ inspections: { [SITE]: given } });
  expect(await google.inspect(SITE, SITE)).toEqual(read);
});

test("the day's last inspection is followed by 'quota'", async () => {
  const { google } = await start({ inspectionsLeft: 1 });
  expect(await google.inspect(SITE, SITE)).toMatchObject({ indexed: false });
  expect(await google.inspect(SITE, SITE)).toBe('quota');
});

test.each([
  googleError(429, 'rateLimitExceeded', "Quota exceeded for limit 'Queries per minute'", 'RESOURCE_EXHAUSTED'),
  googleError(403, 'userRateLimitExceeded'),
  googleError(403, 'rateLimitExceeded'),
  { status: 429 },
])("short limit %# is retried, and never taken for the day's", async (reply) => {
  const { engine, google } = await start();
  engine.faults.inspect = [promptly(reply)];
  expect(await google.inspect(SITE, SITE)).toMatchObject({ indexed: false });
  engine.faults.inspect = promptly(reply);
  await expect(google.inspect(SITE, SITE)).rejects.toThrow(/too many requests/);
});

test.each([
  [0, [], 1],
  [25_000, [25_000], 2],
  [25_003, [25_000, 3], 2],
])('%i rows of impressions come in pages of %j', async (count, sizes, queries) => {
  const { engine, google } = await start({
    impressions: Object.fromEntries(numbered(count, SITE).map((url) => [url, 1])),
  });
  const seen = [];
  for await (const rows of google.impressions(SITE, 90)) seen.push(rows.length);
  expect(seen).toEqual(sizes);
  expect(engine.called('query')).toHaveLength(queries);
});

test("impressions keep to the site and to Google's calendar", async () => {
  setDate('2026-03-10T03:00:00Z');
  const impressions = { [SITE]: 1, [DOCS]: 5, [`https://shop.example.com/?from=${DOCS}`]: 2 };
  const { engine, google } = await start({ properties: [DOMAIN], impressions });
  expect((await google.impressions(DOCS, 7).next()).value).toEqual([{ url: DOCS, impressions: 5, clicks: 0 }]);
  expect(engine.called('query')[0].body).toMatchObject({ startDate: '2026-03-03', endDate: '2026-03-09' });
});

test.each([
  [googleError(401, 'authError'), /refused a fresh token/],
  [googleError(403, 'forbidden', 'User does not have sufficient permission for site'), /Users and permissions/],
  [googleError(403, 'accessNotConfigured'), /not enabled/],
  [
    { status: 403, body: { error: { status: 'PERMISSION_DENIED', details: [{ reason: 'SERVICE_DISABLED' }] } } },
    /not enabled/,
  ],
  [googleError(403, 'insufficientPermissions'), /scope/],
  [googleError(403, 'quotaExceeded'), /tomorrow/],
  [googleError(400, 'invalid', 'Bad\x1b ya29.secret-token-1'), /"Bad \*\*\*"/],
  [googleError(503, 'backendError'), /fault of its own/],
  [{ status: 403, body: '<html>' }, /proxy/],
  [{ status: 200, body: '<html>' }, /cannot use/],
])('refusal %# is explained without the token', async (reply, sentence) => {
  const { engine, google } = await start();
  engine.faults.submit = promptly(reply);
  const error = await errorOf(() => google.submit(SITE, SITEMAP));
  expect(error).toMatchObject(saying('failed', sentence));
  expect(error.message).not.toContain('secret');
});
