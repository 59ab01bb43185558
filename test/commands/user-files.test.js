// What the commands must leave alone on the user's disk, and who may read what they write.
import { chmodSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { anchors, html, numbered, pagesAt, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

const smallSite = () => serveSite({ '/': html(anchors('/a')), ...pagesAt('/a') });
const listOf = (count, origin = 'https://a.test') => numbered(count, `${origin}/p`).join('\n');

describe('reports', () => {
  test.each([
    ['audit.html', html('My own audit')],
    ['audit.json', '{\n  "version": 1,\n  "site": "mine"\n}'],
    ['pages.csv', '\uFEFFurl,status\r\n'],
    ['findings.csv', '\uFEFFrule,severity,url,evidence,fix,isNew,my notes\r\n'],
    ['links.csv', 'from,to\n'],
  ])("never replace the user's %s", async (name, content) => {
    const [work, site] = [createWorkspace(), await smallSite()];
    const file = work.write(`report/${name}`, content);
    const audited = await work.run('audit', site.origin, '--out', 'report');
    expect([audited.code, site.requests]).toEqual([1, []]);
    expect(audited.stderr).toContain(name);
    const crawled = await work.crawl(site, { audit: join(work.folder, 'report') });
    expect([crawled.listed, crawled.warnings]).toEqual([2, [expect.stringContaining(name)]]);
    expect(readFileSync(file, 'utf8')).toBe(content);
  });

  test('replace their own, an empty one and one with the columns of an earlier release, but not the baseline', async () => {
    const [work, site] = [createWorkspace(), await smallSite()];
    work.write('audit.json', '');
    work.write(
      'pages.csv',
      '\uFEFFurl,status,indexable,reason,evidence,inSitemap,depth,linkedFrom,inboundLinks,title\r\n',
    );
    for (const _run of [1, 2]) expect((await work.run('audit', site.origin)).code).toBe(0);
    const { code, stderr } = await work.run('audit', site.origin, '--baseline', 'audit.json');
    expect([code, stderr]).toEqual([2, expect.stringContaining('audit.json is an input')]);
  });

  test('explain.csv is replaced only if it is ours and not the list', async () => {
    const [work, site] = [createWorkspace(), await smallSite()];
    const explain = async (list) => (await work.run('explain', '--list', list)).code;
    work.write('urls.txt', `${site.origin}/a`);
    expect([await explain('urls.txt'), await explain('urls.txt')]).toEqual([0, 0]);
    symlinkSync('explain.csv', join(work.folder, 'link.csv'));
    expect([await explain('explain.csv'), await explain('link.csv')]).toEqual([2, 2]);
    const file = work.write('explain.csv', 'mine');
    expect([await explain('urls.txt'), readFileSync(file, 'utf8')]).toEqual([1, 'mine']);
  });
});

describe('build', () => {
  const build = (work, list, ...flags) => work.run('build', work.write('urls.txt', list), '--out', 'out', ...flags);

  test('holds back a list that loses much of the sitemap, until --force', async () => {
    const work = createWorkspace();
    await build(work, listOf(30), '--max-urls-per-file', '7');
    const before = work.snapshot();
    const { code, stderr } = await build(work, listOf(1));
    expect([code, work.snapshot()]).toEqual([3, before]);
    expect(stderr).toMatch(/29 of the sitemap's 30 URLs.*--force/s);
    expect([(await build(work, listOf(1), '--force')).code, work.paths()]).toEqual([0, ['/p0']]);
  });

  test('lets a small loss and a move to another origin pass', async () => {
    const work = createWorkspace();
    await build(work, listOf(30, 'http://a.test'));
    expect([(await build(work, listOf(26))).code, work.paths().length]).toEqual([0, 26]);
  });

  test('does not replace its input, but may write beside it', async () => {
    const work = createWorkspace();
    const list = `# By hand\n${listOf(3)}`;
    const file = work.write('sitemap.txt', list);
    expect((await work.run('build', 'sitemap.txt', '--format', 'txt', '--force')).code).toBe(2);
    expect((await work.run('build', 'sitemap.txt')).code).toBe(0);
    expect(readFileSync(file, 'utf8')).toBe(list);
  });
});

describe('a private folder', () => {
  test.each([
    ['--audit', 'out', 'out/report'],
    ['--audit', 'out', 'out'],
    ['--state', '.', '.state'],
  ])('%s inside --out %s is warned of once, even under --quiet', async (flag, out, folder) => {
    const [work, site] = [createWorkspace(), await smallSite()];
    const night = async () => (await work.run(site.origin, '--out', out, flag, folder, '--quiet')).stderr;
    expect((await night()).match(/may become public/g)).toHaveLength(1);
    expect(await night()).toBe('');
  });

  test.each([[['--state', 'state']], [['--out', 'out', '--audit', 'out-report']]])('%j is not', async (flags) => {
    const [work, site] = [createWorkspace(), await smallSite()];
    expect((await work.run(site.origin, ...flags, '--quiet')).stderr).toBe('');
  });

  test.each([
    ['run', { out: 'out' }, 1],
    ['overview', { out: 'out' }, 1],
    ['run', {}, 0],
  ])('%s with %j warns of the overview %i times', async (command, entry, count) => {
    const [work, { origin }] = [createWorkspace(), await smallSite()];
    work.write('sitetrawl.json', JSON.stringify({ overview: 'out/sites', sites: [{ url: origin, ...entry }] }));
    expect((await work.run(command, '--quiet')).stderr.match(/--overview .* may become public/g) ?? []).toHaveLength(
      count,
    );
  });
});

test.skipIf(process.platform === 'win32')('under umask 077, only what is new and public is opened to all', async () => {
  const [work, site] = [createWorkspace(), await smallSite()];
  const umask = process.umask(0o077);
  onTestFinished(() => process.umask(umask));
  const modeOf = (path) => (statSync(join(work.folder, path)).mode & 0o777).toString(8);
  const night = () => work.run(site.origin, '--out', 'www/maps', '--robots-txt', 'www/robots.txt', '--audit', 'report');
  await night();
  const paths = ['www', 'www/maps', 'www/maps/sitemap.xml', 'www/robots.txt', 'report', 'report/audit.html', '.'];
  expect(paths.map(modeOf)).toEqual(['755', '755', '644', '644', '700', '600', '700']);
  chmodSync(join(work.folder, 'www/maps/sitemap.xml'), 0o640);
  Object.assign(site.routes, { '/': html(anchors('/a', '/b')), ...pagesAt('/b') });
  await night();
  expect(modeOf('www/maps/sitemap.xml')).toBe('640');
});
