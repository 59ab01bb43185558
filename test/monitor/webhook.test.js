import { expect, test } from 'vitest';
import { bodyOf, formatOf } from '../../src/monitor/webhook-formats.ts';
import { anchors, html, numbered, pagesAt, plain, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';
import { NOINDEX, PAGES, serveHook, watchedSite } from './watched-site.js';

const GOOGLE_BAN = plain('User-agent: Googlebot\nDisallow: /\n');

test.each([
  ['failure', [3]],
  ['change', [0, 3]],
  ['success', [0, 0]],
  ['always', [0, 0, 3]],
])('on %s, hears of a new, an unchanged and a held-back run as %j', async (webhookOn, codes) => {
  const pages = numbered(8, '/p');
  const [site, hook, space] = [
    await serveSite({ '/': html(anchors(...pages)), ...pagesAt(...pages) }),
    await serveHook(),
    createWorkspace(),
  ];
  const options = { webhook: `${hook.origin}/ping/{exit}`, webhookOn };
  await space.crawl(site, options);
  await space.crawl(site, options);
  site.routes['/'] = html('Gone');
  await expect(space.crawl(site, options)).rejects.toMatchObject({ code: 'held-back' });
  expect(hook.calls.map(({ path, exitCode, ok }) => [path, exitCode, ok])).toEqual(
    codes.map((code) => [`/ping/${code}`, code, code === 0]),
  );
});

test("a site's markup cannot mention a channel, and a refusal hides the address's secret", async () => {
  const site = await serveSite({ '/': html('', '<meta name="robots" content="noindex, <!channel>">') });
  const [hook, space] = [await serveHook(() => 404), createWorkspace()];
  const { code, stdout, stderr } = await space.run(site.origin, '--webhook', `${hook.origin}/hooks/sesame`, '--json');
  expect([code, hook.calls[0].text]).toEqual([1, expect.stringContaining('&lt;!channel&gt;')]);
  expect(stderr).toContain('was not told: HTTP 404');
  expect(stdout + stderr).not.toContain('sesame');
});

test.each([
  ['https://hooks.slack.com/services/T/B/x', 'slack'],
  ['https://hooks.slack.com/triggers/T/1/x', 'json'],
  ['https://discord.com/api/webhooks/1/x', 'discord'],
  ['https://canary.discordapp.com/api/v10/webhooks/1/x?wait=true', 'discord'],
  ['https://chat.googleapis.com/v1/spaces/A/messages?key=k', 'google-chat'],
  ['https://discord.com.example.test/api/webhooks/1/x', 'json'],
])('%s has the format %s', (address, format) => {
  expect(formatOf(new URL(address), 'auto')).toBe(format);
});

test("Discord's address for Slack's format gets a text", () => {
  const body = bodyOf('discord', new URL('https://discord.com/api/webhooks/1/x/slack'), 'Hello', { ok: true });
  expect(Object.keys(body)).toEqual(['text']);
});

test.each([
  ['slack', (body) => body.mrkdwn === false && body.text],
  ['discord', (body) => body.content.length <= 2000 && body.allowed_mentions.parse.length === 0 && body.content],
  ['google-chat', (body) => Object.keys(body).length === 1 && body.text],
])("%s accepts a long alert, in which the site's text stays text", async (webhookFormat, acceptedText) => {
  const paths = numbered(4, `/${'long-'.repeat(200)}`);
  const watched = await watchedSite({ '/': html(anchors(...PAGES, ...paths)), ...pagesAt(...paths) });
  const texts = [];
  const hook = await serveHook((body) => (texts.push(acceptedText(body)) && texts.at(-1) ? 204 : 400));
  await watched.night();
  watched.addToHeads(paths, '<meta name="robots" content="noindex, @everyone <users/all> <!here> ``` *bold*">');
  expect((await watched.night({ webhook: hook.origin, webhookFormat })).warnings).toEqual([]);
  expect(texts).toEqual([expect.stringContaining('4 listed pages turned noindex')]);
  expect(texts[0]).not.toMatch(/@everyone|<|>/);
  if (webhookFormat !== 'slack') expect(texts[0]).toMatch(/^```\n[^`]+\n```$/);
});

test.each([
  ['failure', 'json', ['ALERT']],
  ['failure', 'slack', ['ALERT', 'has ended']],
  ['change', 'json', ['ALERT', 'has ended']],
])('on %s, a %s hook hears %j', async (webhookOn, webhookFormat, heard) => {
  const { site, night } = await watchedSite();
  const hook = await serveHook();
  const options = { webhook: hook.origin, webhookOn, webhookFormat };
  await night();
  site.routes['/robots.txt'] = GOOGLE_BAN;
  await night({ ...options, dryRun: true });
  await night(options);
  await night(options);
  site.routes['/robots.txt'] = plain('');
  await night(options);
  await night(options);
  expect(hook.calls.map(({ text }) => text)).toEqual(heard.map((word) => expect.stringContaining(word)));
});

test('an alert that the webhook missed goes out with a later run, once', async () => {
  const { night, addToHeads } = await watchedSite();
  let status = 500;
  const hook = await serveHook(() => status);
  const options = { webhook: hook.origin };
  await night(options);
  addToHeads(PAGES.slice(0, 4), NOINDEX);
  expect((await night(options)).warnings).toEqual([expect.stringContaining('The next run posts the alerts again')]);
  status = 200;
  expect((await night(options)).alerts).toEqual([]);
  await night(options);
  expect(hook.calls.map(({ ok, alerts }) => [ok, ...alerts.map(({ message }) => message)])).toEqual([
    [true, expect.stringMatching(/^4 listed pages/)],
    [true, expect.stringMatching(/^Raised on \d{4}-\d\d-\d\d: 4 listed pages/)],
  ]);
});

test('test-webhook posts once to each address of a config file, and fails when one refuses', async () => {
  const good = await serveHook();
  const bad = await serveHook(() => 403);
  const space = createWorkspace();
  expect((await space.run('test-webhook')).stderr).toContain('There is no webhook to test');
  expect((await space.run('test-webhook', '--webhook', good.origin)).code).toBe(0);
  const sites = [{ url: 'a.test' }, { url: 'b.test' }, { url: 'c.test', webhook: `${bad.origin}/sesame` }];
  space.write('sitetrawl.json', JSON.stringify({ defaults: { webhook: good.origin }, sites }));
  const { code, stdout, stderr } = await space.run('test-webhook');
  expect([code, good.calls.length, good.calls[0].test]).toEqual([1, 2, true]);
  expect(stderr).toContain('HTTP 403');
  expect(stdout + stderr).not.toContain('sesame');
});
