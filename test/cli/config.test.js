import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { loadConfig } from '../../src/settings/config.ts';
import { serveHook } from '../monitor/watched-site.js';
import { anchors, html, pagesAt, serveSite } from '../support/site.js';
import { createWorkspace, until } from '../support/workspace.js';

const SMALL = { '/': html(anchors('/a', '/b')), ...pagesAt('/a', '/b') };
const YAML = '# año\ndefaults:\n  retries: 1\nsites:\n  - url: example.com\n    out: año\n    maxPages: 7\n';

describe('reading the file', () => {
  test.each([
    ['a BOM and CRLF', `\ufeff${YAML.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${YAML}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${YAML}`, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(YAML, 'latin1')],
  ])('%s reads as a clean file does', (_, content) => {
    const { write, folder } = createWorkspace();
    const [{ settings }] = loadConfig(write('sites.yaml', content), {}, []).sites;
    expect(settings).toMatchObject({ retries: 1, maxPages: 7, out: join(folder, 'año') });
  });

  test("the audit's options are keys, and every path is relative to the file", () => {
    const { write, folder } = createWorkspace();
    const yaml = 'overview: all\nsites: [{url: a.test, audit: report, gsc: [a.zip, b.zip], failOnNew: error}]';
    expect(loadConfig(write('sites.yaml', yaml), {}, [])).toMatchObject({
      overview: join(folder, 'all'),
      sites: [
        {
          settings: {
            audit: join(folder, 'report'),
            gsc: [join(folder, 'a.zip'), join(folder, 'b.zip')],
            failOnNew: 'error',
          },
        },
      ],
    });
  });

  test('JSON may have tabs, comments and a trailing comma', () => {
    const file = createWorkspace().write(
      'sites.json',
      '{\n\t// ours\n\t"sites": [{"url": "https://example.com//a", "gzip": true},]\n}',
    );
    expect(loadConfig(file, {}, []).sites).toMatchObject([{ url: 'https://example.com//a', settings: { gzip: true } }]);
  });

  test.each([
    [
      'sites: [{url: example.com, maxPage: 3}]',
      /sites\.yaml: sites\[0\]\.maxPage is not known\. Did you mean maxPages/,
    ],
    ['sites: [{url: example.com, lastmod: often}]', /sites\[0\]\.lastmod must be auto, header or none/],
    ['sites: [{url: example.com, schedule: "61 * * * *"}]', /schedule must be a cron expression/],
    ['sites: [{url: example.com, timezone: Mars/Base}]', /timezone must be an IANA time zone/],
    [
      'sites: [{url: example.com, rules: [{match: /a, priority: 2}]}]',
      /sites\[0\]\.rules\[0\]\.priority must be auto, or a number from 0 to 1/,
    ],
    [`sites: [{url: example.com, out: "\${UNSET}"}]`, /sites\[0\]\.out uses the environment variable UNSET/],
    ['sites: [{url: example.com, ignoreAlert: [grow]}]', /ignoreAlert must be one or more of shut-out, /],
    ['sites: [{out: x}]', /sites\[0\]\.url is missing/],
    ['out: x\nsites: [{url: example.com}]', /out belongs under defaults/],
    ['sites:\n  - url: a.test\n    url: b.test', /line 3/],
    ['', /sites must be a list/],
  ])('%j is refused', (content, message) => {
    expect(() => loadConfig(createWorkspace().write('sites.yaml', content), {}, [])).toThrow(message);
  });
});

describe('run', () => {
  test('init writes a file that runs, and never overwrites one', async () => {
    const [site, space] = [await serveSite(SMALL), createWorkspace()];
    expect((await space.run('init', site.origin)).code).toBe(0);
    expect((await space.run('init')).code).toBe(2);
    expect((await space.run('run')).code).toBe(0);
    expect(readFileSync(join(space.folder, 'public/sitemap.xml'), 'utf8')).toContain(`${site.origin}/b`);
  });

  test('flags beat the environment, which beats the file', async () => {
    const [site, space] = [await serveSite(SMALL), createWorkspace()];
    const settings = {
      url: site.origin,
      out: 'out',
      priority: 0.1,
      changefreq: 'never',
      header: { 'x-key': `\${KEY}` },
    };
    const config = space.write('sites.json', JSON.stringify({ sites: [settings] }));
    Object.assign(space.env, { SITETRAWL_PRIORITY: '0.2', SITETRAWL_CHANGEFREQ: 'daily', KEY: 'sesame' });
    for (const command of ['run', site.origin]) {
      expect((await space.run(command, '--config', config, '--priority', '0.3')).code).toBe(0);
      expect(space.entries()[0]).toMatchObject({ priority: '0.3', changefreq: 'daily' });
      expect(site.requests.at(-1).headers['x-key']).toBe('sesame');
    }
  });

  test('an error in the last site stops everything before a request', async () => {
    const [site, space] = [await serveSite(SMALL), createWorkspace()];
    const sites = [
      { url: site.origin, out: 'a' },
      { url: site.origin, out: 'b', ca: 'missing.pem' },
    ];
    const { code, stderr } = await space.run('run', '--config', space.write('sites.json', JSON.stringify({ sites })));
    expect([code, site.requests.length]).toEqual([2, 0]);
    expect(stderr).toMatch(/sites\[1\].*missing\.pem/);
  });

  test.each([
    [(url) => ({ url, auth: `me:\${UNSET}` }), /sites\[0\]\.auth uses the environment variable UNSET/],
    [(url) => ({ url: url.replace('//', `//me:\${UNSET}@`) }), /sites\[0\]\.url uses the environment variable UNSET/],
    [(url) => ({ url, submit: 'bing' }), /sites\[0\]: .*SITETRAWL_BING_KEY/],
  ])('a missing secret fails its own site alone, by name (%#)', async (entryAt, message) => {
    const lacking = await serveSite(SMALL);
    const healthy = await serveSite(SMALL);
    const hook = await serveHook();
    const space = createWorkspace();
    const sites = [entryAt(lacking.origin), { url: healthy.origin, out: 'out' }];
    const config = space.write('sites.json', JSON.stringify({ defaults: { webhook: hook.origin }, sites }));
    const { code, stdout, stderr } = await space.run('run', '--config', config);
    expect([code, lacking.requests.length, space.paths().length]).toEqual([2, 0, 3]);
    expect(stderr).toContain(`${lacking.origin}: `);
    expect(stderr).toMatch(message);
    expect(stdout).toMatch(/Site +Outcome +Listed +Change +Alerts\n\S+ +failed +- +- +-\n\S+ +ok +3 +3 added +-\n$/);
    expect(hook.calls).toMatchObject([{ ok: false, text: expect.stringMatching(message) }]);
    const history = await space.run('history', lacking.origin, '--config', config, '--json');
    expect(JSON.parse(history.stdout).runs).toMatchObject([{ outcome: 'failed', exitCode: 2 }]);
  });

  test('a folder that a build failed to write fails its own site alone, and is posted', async () => {
    const healthy = await serveSite(SMALL);
    const hook = await serveHook();
    const space = createWorkspace();
    const sites = [
      { url: './dist', publicUrl: 'https://example.com' },
      { url: healthy.origin, out: 'out' },
    ];
    const config = space.write('sites.json', JSON.stringify({ defaults: { webhook: hook.origin }, sites }));
    const { code } = await space.run('run', '--config', config);
    expect([code, space.paths().length]).toEqual([2, 3]);
    expect(hook.calls).toMatchObject([{ ok: false, text: expect.stringMatching(/sites\[0\]: There is no folder/) }]);
  });

  test('a secret that the defaults lack does not matter to a site that has its own', () => {
    const yaml = `defaults: {auth: "a:\${UNSET}"}\nsites: [{url: a.test}, {url: b.test, auth: "b:c"}]`;
    const { sites } = loadConfig(createWorkspace().write('sites.yaml', yaml), {}, []);
    expect(sites.map(({ setupError }) => setupError?.message)).toEqual([
      expect.stringContaining('defaults.auth'),
      undefined,
    ]);
  });

  test('two sites cannot share the folder of an audit', async () => {
    const space = createWorkspace();
    const yaml = 'defaults: {audit: report}\nsites: [{url: "localhost:1", out: a}, {url: "localhost:2", out: b}]';
    const { code, stderr } = await space.run('run', '--config', space.write('sites.yaml', yaml));
    expect([code, stderr]).toEqual([
      2,
      expect.stringContaining(`audit of localhost:1 in ${join(space.folder, 'report')}`),
    ]);
  });

  test('sites on one host take turns, keep their own histories, and outlive a failure', async () => {
    const order = [];
    const noting = (name) =>
      Object.fromEntries(
        Object.entries(SMALL).map(([path, page]) => [path, () => order.push(name) && sleep(20, page)]),
      );
    const [down, one, two] = [
      await serveSite({ '*': { status: 500 } }),
      await serveSite(noting('one')),
      await serveSite(noting('two')),
    ];
    const space = createWorkspace();
    const sites = [down, one, two, two].map(({ origin }, index) => ({
      url: origin,
      out: `out${index}`,
      exclude: index === 3 ? '/a' : [],
    }));
    const config = space.write('sites.json', JSON.stringify({ parallel: 4, defaults: { retries: 0 }, sites }));
    expect((await space.run('run', '--config', config)).code).toBe(1);
    expect(order.lastIndexOf('one')).toBeLessThan(order.indexOf('two'));
    const again = JSON.parse((await space.run('run', '--config', config, '--json')).stdout).sites;
    expect(again.map(({ exitCode, listed, added, removed }) => [exitCode, listed, added + removed])).toEqual([
      [1, 0, 0],
      [0, 3, 0],
      [0, 3, 0],
      [0, 2, 0],
    ]);
  });
});

test('schedule survives failures, skips a time that overlaps, and stops on SIGTERM', async () => {
  const site = await serveSite({
    '/': (_request, _response, times) => (times === 1 ? { status: 500 } : times === 2 ? html('Up') : undefined),
  });
  const space = createWorkspace();
  const sites = [{ url: site.origin, out: 'out', retries: 0, schedule: '* * * * * *', timezone: 'Asia/Tokyo' }];
  const child = space.start(
    'schedule',
    '--config',
    space.write('sites.json', JSON.stringify({ overview: 'all', sites })),
  );
  await until(() => site.asked('/') === 3 && child.output.stderr.includes('skipped'));
  child.kill('SIGTERM');
  const { code, stderr } = await child.done;
  expect([code, site.asked('/'), existsSync(join(space.out, 'sitemap.xml'))]).toEqual([0, 3, true]);
  expect(stderr).toContain('HTTP 500');
  expect(readFileSync(join(space.folder, 'all/index.html'), 'utf8')).toContain('The last run was stopped');
});
