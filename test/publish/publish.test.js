import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serveBing, serveGoogle, serveIndexNow } from '../support/engines.js';
import { anchors, html, numbered, pagesAt, plain, serveSite } from '../support/site.js';
import { HAS_FTP, HAS_S3, startFtp, startS3 } from '../support/upload-servers.js';
import { createWorkspace } from '../support/workspace.js';

const PAGES = numbered(7, '/p');
const routes = () => ({ '/': html(anchors(...PAGES)), ...pagesAt(...PAGES) });
const KEY = '0123456789abcdef';
const BING_TOKEN = '0123456789ABCDEF0123456789ABCDEF';

describe.skipIf(!HAS_FTP)('uploading', () => {
  /** A site that serves its upload folder. */
  async function setUp() {
    const [ftp, space] = [await startFtp(), createWorkspace()];
    const served = ({ url }) =>
      existsSync(join(ftp.folder, url)) ? plain(readFileSync(join(ftp.folder, url))) : { status: 404 };
    const site = await serveSite({ ...routes(), '*': served, '/robots.txt': served });
    space.env.SITETRAWL_UPLOAD_PASSWORD = ftp.password;
    const remote = {
      list: () => readdirSync(ftp.folder).sort(),
      write: (name, text) => writeFileSync(join(ftp.folder, name), text),
    };
    return { ftp, site, space, remote, crawl: (options) => space.crawl(site, { upload: ftp.url, ...options }) };
  }

  test('sends no report and no state that lies in the output folder', async () => {
    const { ftp, site, space, remote, crawl } = await setUp();
    await crawl({ audit: space.out, state: join(space.out, 'state') });
    expect((await space.run('publish', site.origin, '--out', space.out, '--upload', ftp.url)).code).toBe(0);
    expect(readdirSync(space.out)).toEqual(expect.arrayContaining(['audit.html', 'state']));
    expect(remote.list()).toEqual(['sitemap.xml']);
  });

  test('sends only what changed, warns of plain FTP once, and names the sitemap in robots.txt', async () => {
    const { ftp, site, remote, crawl } = await setUp();
    remote.write('robots.txt', '# ours\r\nUser-agent: *\r\n');
    const first = await crawl({ maxUrlsPerFile: 3 });
    expect(first.warnings).toEqual([
      expect.stringContaining('unencrypted'),
      expect.stringContaining('does not name the sitemap'),
    ]);
    site.routes['/p6'] = html('Edited');
    const second = await crawl({ maxUrlsPerFile: 3, remoteRobots: true });
    expect([second.warnings, second.publishing[0].message]).toEqual([
      [],
      'uploaded 2 files, named the sitemap in robots.txt',
    ]);
    expect(readFileSync(join(ftp.folder, 'robots.txt'), 'utf8')).toBe(
      `# ours\r\nUser-agent: *\r\nSitemap: ${site.origin}/sitemap.xml\r\n`,
    );
    expect((await crawl({ maxUrlsPerFile: 3, remoteRobots: true })).publishing[0].message).toBe('up to date');
  });

  test.each([
    ['with', {}],
    ['without', { state: 'fresh' }],
  ])('%s state, removes our stale parts and nothing else', async (_, { state }) => {
    const { space, remote, crawl } = await setUp();
    remote.write('sitemap-9.xml', 'mine');
    await crawl({ maxUrlsPerFile: 3 });
    await crawl(state && { state: join(space.folder, state) });
    expect(remote.list()).toEqual(['sitemap-9.xml', 'sitemap.xml']);
  });

  test.each([
    ['with', {}],
    ['without', { state: 'fresh' }],
  ])("%s state, removes a dropped section's files and nothing else", async (_, { state }) => {
    const { space, remote, crawl } = await setUp();
    remote.write('sitemap-shop.xml', 'mine');
    await crawl({ section: ['low=/p0', 'low=/p1', 'high=/p'], maxUrlsPerFile: 3 });
    expect(remote.list()).toContain('sitemap-high-2.xml');
    await crawl({ section: 'low=/p', state: join(space.folder, state ?? 'state') });
    expect(remote.list()).toEqual(['sitemap-low.xml', 'sitemap-other.xml', 'sitemap-shop.xml', 'sitemap.xml']);
    await crawl({ state: join(space.folder, state ? 'another' : 'state') });
    expect(remote.list()).toEqual(['sitemap-shop.xml', 'sitemap.xml']);
  });

  test("the parts of another program's index are neither replaced by a section nor removed", async () => {
    const { ftp, site, remote, crawl } = await setUp();
    remote.write('sitemap-shop.xml', 'theirs');
    remote.write(
      'sitemap.xml',
      `<sitemapindex><sitemap><loc>${site.origin}/sitemap-shop.xml</loc></sitemap></sitemapindex>`,
    );
    expect((await crawl({ section: 'shop=/p' })).publishing).toMatchObject([
      { ok: false, message: expect.stringContaining('Rename the section') },
    ]);
    expect((await crawl()).publishing).toMatchObject([{ ok: true }]);
    expect(readFileSync(join(ftp.folder, 'sitemap-shop.xml'), 'utf8')).toBe('theirs');
  });

  test('publish sends the sections of a sitemap that is written already', async () => {
    const { ftp, site, space, remote } = await setUp();
    const publish = () => space.run('publish', site.origin, '--out', 'out', '--upload', ftp.url);
    await space.crawl(site, { section: 'sitemap=/p', gzip: true });
    expect((await publish()).code).toBe(0);
    expect(remote.list()).toEqual(['sitemap-other.xml.gz', 'sitemap-sitemap.xml.gz', 'sitemap.xml.gz']);
    await space.crawl(site, { gzip: true });
    expect((await publish()).code).toBe(0);
    expect(remote.list()).toEqual(['sitemap.xml.gz']);
  });

  test('a part that answers 403 fails the upload, and is sent again until it can be read', async () => {
    const { site, crawl } = await setUp();
    const upload = async () => (await crawl({ maxUrlsPerFile: 3, remoteRobots: true })).publishing[0];
    site.routes['/sitemap-1.xml'] = plain('larger than what is read of it '.repeat(10_000));
    site.routes['/sitemap-2.xml'] = { status: 403 };
    const refusal = { ok: false, message: expect.stringMatching(/sitemap-2\.xml .*403.*permissions/) };
    expect([await upload(), await upload()]).toMatchObject([refusal, refusal]);
    delete site.routes['/sitemap-2.xml'];
    expect([await upload(), await upload()]).toMatchObject([{ message: 'uploaded 1 file' }, { message: 'up to date' }]);
  });

  test('warns when the public address serves something else, and does not hide a robots.txt that the site makes up', async () => {
    const { site, remote, crawl } = await setUp();
    Object.assign(site.routes, {
      '/sitemap.xml': plain('old'),
      '/robots.txt': plain('User-agent: *\nDisallow: /admin'),
    });
    expect((await crawl()).warnings).toContainEqual(expect.stringContaining('is not the file that was uploaded'));
    expect((await crawl({ remoteRobots: true })).publishing).toMatchObject([
      { ok: false, message: expect.stringContaining('might hide') },
    ]);
    expect(remote.list()).toEqual(['sitemap.xml']);
  });

  test("proof files go along, the made key is kept, and another owner's token stays", async () => {
    const [{ ftp, space, remote, crawl }, indexNow] = [await setUp(), await serveIndexNow()];
    Object.assign(space.env, indexNow.env);
    remote.write('BingSiteAuth.xml', '<users><user>THEIRS</user></users>');
    const options = { submit: 'indexnow', googleVerification: '0123456789abcdef', bingVerification: BING_TOKEN };
    await crawl(options);
    expect((await crawl(options)).publishing.map(({ message }) => message)).toEqual([
      'up to date',
      'nothing new to tell',
    ]);
    expect(remote.list()).toHaveLength(4);
    expect(remote.list()).toEqual(
      expect.arrayContaining([expect.stringMatching(/^[\da-f]{32}\.txt$/), 'google0123456789abcdef.html']),
    );
    expect(readFileSync(join(ftp.folder, 'BingSiteAuth.xml'), 'utf8')).toBe(
      `<users><user>THEIRS</user><user>${BING_TOKEN}</user></users>`,
    );
  });

  test('a failed upload exits 6, stops no other target, leaks no secret, and is made good by the next run', async () => {
    const [{ ftp, site, space, remote }, bing] = [await setUp(), await serveBing()];
    Object.assign(space.env, bing.env, { SITETRAWL_UPLOAD_PASSWORD: 'wrong-sesame' });
    const run = () =>
      space.run(
        site.origin,
        '--out',
        'out',
        '--state',
        'state',
        '--upload',
        ftp.url,
        '--submit',
        'bing',
        '--log-level',
        'debug',
        '--json',
      );
    const { code, stdout, stderr } = await run();
    expect([code, JSON.parse(stdout).publishing.map(({ ok }) => ok)]).toEqual([6, [false, true]]);
    const stored = readdirSync(space.state, { recursive: true })
      .map((name) => join(space.state, name))
      .filter((path) => statSync(path).isFile());
    expect(stdout + stderr + stored.map((path) => readFileSync(path, 'latin1')).join()).not.toMatch(
      /wrong-sesame|bing-secret/,
    );
    space.env.SITETRAWL_UPLOAD_PASSWORD = ftp.password;
    expect([(await run()).code, remote.list(), bing.calls.length]).toEqual([0, ['sitemap.xml'], 2]);
  });
});

test.skipIf(!HAS_S3)('--s3-acl sends unchanged files once more, since only an upload sets it', async () => {
  const s3 = await startS3();
  const site = await serveSite(routes());
  const space = createWorkspace();
  Object.assign(space.env, s3.access.env);
  const upload = async (s3Acl) =>
    (await space.crawl(site, { upload: s3.url, s3Endpoint: s3.access.s3Endpoint, s3Acl })).publishing[0].message;
  expect([await upload(), await upload('public-read'), await upload('public-read')]).toEqual([
    'uploaded 1 file',
    'uploaded 1 file',
    'up to date',
  ]);
});

describe('submitting', () => {
  async function setUpIndexNow() {
    const site = await serveSite({ ...routes(), [`/${KEY}.txt`]: plain(`${KEY}\r\n`) });
    const space = createWorkspace();
    const indexNow = await serveIndexNow();
    Object.assign(space.env, indexNow.env, { SITETRAWL_INDEXNOW_KEY: KEY });
    return { site, space, indexNow };
  }

  test.each([
    ['is missing', { status: 404 }, 'HTTP 404'],
    ["is the site's page for any URL", html('Welcome'), 'does not hold the key'],
  ])('while the key file %s, IndexNow is not told and the URLs stay pending', async (_, answer, fault) => {
    const { site, space, indexNow } = await setUpIndexNow();
    site.routes[`/${KEY}.txt`] = answer;
    const { warnings, publishing } = await space.crawl(site, { submit: 'indexnow' });
    expect(warnings).toEqual([expect.stringMatching(`${site.origin}/${KEY}.txt .*${fault}`)]);
    expect(publishing).toMatchObject([{ ok: true, message: '8 URLs pending until the key file is served' }]);
    expect(indexNow.calls).toEqual([]);
    site.routes[`/${KEY}.txt`] = plain(KEY);
    expect(
      (await space.run('publish', site.origin, '--out', 'out', '--state', 'state', '--submit', 'indexnow')).code,
    ).toBe(0);
    expect(indexNow.received).toHaveLength(8);
  });

  test('Google and Bing hear of a sitemap only when it has changed, and status shows their view', async () => {
    const [site, space] = [await serveSite(routes()), createWorkspace()];
    const [google, bing] = [await serveGoogle({ properties: [`${site.origin}/`] }), await serveBing()];
    Object.assign(space.env, google.env, bing.env);
    const submissions = async () =>
      (await space.crawl(site, { submit: 'google,bing' })).publishing.filter(({ message }) =>
        message.startsWith('was given'),
      ).length;
    expect([await submissions(), await submissions()]).toEqual([2, 0]);
    site.routes['/p1'] = html('Edited');
    expect(await submissions()).toBe(2);
    google.sitemaps = [
      {
        path: `${site.origin}/sitemap.xml`,
        lastDownloaded: '2024-03-05T10:00:00Z',
        errors: '2',
        contents: [{ type: 'web', submitted: '8' }],
      },
    ];
    expect((await space.run('status', site.origin)).stdout).toMatch(
      /Google\n.*sitemap\.xml\n.*8 URLs, 2 errors.*\n.*last read 2024-03-05 10:00 UTC[\s\S]*Bing/,
    );
  });

  test('IndexNow hears of an edit even when no date is written', async () => {
    const { site, space, indexNow } = await setUpIndexNow();
    await space.crawl(site, { submit: 'indexnow', lastmod: 'none' });
    site.routes['/p1'] = html('Edited');
    await space.crawl(site, { lastmod: 'none' });
    await space.crawl(site, { submit: 'indexnow', lastmod: 'none' });
    expect(indexNow.received.slice(8)).toEqual([`${site.origin}/p1`]);
  });

  test('build and publish send batches of 10,000, and then only what differs', async () => {
    const { site, space, indexNow } = await setUpIndexNow();
    const urls = numbered(10_005, `${site.origin}/p`);
    expect(
      (await space.run('build', space.write('a.txt', urls.join('\n')), '--out', 'out', '--submit', 'indexnow')).code,
    ).toBe(0);
    expect([indexNow.calls.length, indexNow.received.length]).toEqual([2, 10_005]);
    await space.run('build', space.write('b.txt', [...urls.slice(1), `${site.origin}/new`].join('\n')), '--out', 'out');
    expect((await space.run('publish', site.origin, '--out', 'out', '--submit', 'indexnow')).code).toBe(0);
    expect(indexNow.received.slice(10_005)).toEqual([`${site.origin}/new`, urls[0]]);
    expect(await space.run('publish', 'other.test', '--out', 'out', '--submit', 'indexnow')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`lists ${site.origin}`),
    });
  });

  test('a missing key is found before the first request', async () => {
    const [site, space] = [await serveSite(routes()), createWorkspace()];
    await expect(space.crawl(site, { submit: 'bing' })).rejects.toMatchObject({
      code: 'usage',
      message: expect.stringContaining('SITETRAWL_BING_KEY'),
    });
    expect(site.requests).toEqual([]);
  });
});
