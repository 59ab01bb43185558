import { expect, test } from 'vitest';
import { audit, explain } from '../../src/index.ts';
import { article, plainLinks } from '../support/prose.js';
import { plain, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

const BLANKET = 'noindex, nofollow';
const sent = (body, tag = BLANKET) => ({ headers: { 'x-robots-tag': tag }, body });

test("--preview looks past the host's blanket rules, and sees the site's own", async () => {
  const { origin } = await serveSite({
    '/robots.txt': plain(
      'User-agent: *\r\nDisallow: /\r\nDisallow: /private\r\n\r\nUser-agent: bingbot\r\nDisallow: /',
    ),
    '/': sent(article('home', plainLinks('/a', '/meta', '/twice', '/google', '/private'))),
    '/a': sent(article('a')),
    '/meta': sent(article('meta', '', '<meta name="robots" content="noindex">')),
    '/twice': sent(article('twice'), [BLANKET, 'noindex']),
    '/google': sent(article('google'), [BLANKET, 'googlebot: noindex']),
  });
  const { out, state, env } = createWorkspace();
  const reasons = async (preview) => {
    const { pages } = await audit(origin, { out, state, env, preview });
    return Object.fromEntries(pages.map(({ url, engines }) => [url.slice(origin.length), engines.googlebot.reason]));
  };
  expect(await reasons(true)).toEqual({
    '/': null,
    '/a': null,
    '/meta': 'noindex',
    '/twice': 'noindex',
    '/google': 'noindex',
    '/private': 'blocked-by-robots',
  });
  expect(await reasons(false)).toEqual({ '/': 'blocked-by-robots' });
  const explained = (path) => explain(origin + path, { state, env, preview: true });
  expect((await explained('/private')).evidence).toContain('line 3');
  expect((await explained('/a')).engines).toMatchObject({
    googlebot: { indexable: true },
    bingbot: { reason: 'blocked-by-robots' },
  });
});

test("where the home page has no such header, a page's own still counts", async () => {
  const site = await serveSite({
    '/': article('home', plainLinks('/a', '/b')),
    '/a': article('a'),
    '/b': sent(article('b')),
  });
  const space = createWorkspace();
  await space.crawl(site, { preview: true });
  expect(space.paths()).toEqual(['/', '/a']);
});
