import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/commands.ts';
import { flagOf } from '../../src/settings/option.ts';
import { CRAWL_OPTIONS, DISPLAY_OPTIONS } from '../../src/settings/options.ts';
import { serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

test.each(['crawl --help', 'help crawl'])('%s shows every flag of a crawl', async (args) => {
  const { code, stdout, stderr } = await createWorkspace().run(...args.split(' '));
  const options = Object.entries({ ...CRAWL_OPTIONS, ...DISPLAY_OPTIONS }).filter(([, { kind }]) => !kind.fileOnly);
  expect(options.map(([key]) => flagOf(key)).filter((flag) => !stdout.includes(`\n  ${flag} `))).toEqual([]);
  expect(stdout).toContain('Examples:');
  expect([code, stderr]).toEqual([0, '']);
});

test.each(['--help', '-h', 'help'])('%s lists every command on one screen, and points to their help', async (flag) => {
  const { code, stdout, stderr } = await createWorkspace().run(flag);
  const lines = stdout.trimEnd().split('\n');
  expect(lines.length).toBeLessThanOrEqual(30);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
  expect(COMMANDS.filter(({ name }) => !stdout.includes(`\n  ${name} `))).toEqual([]);
  expect(stdout).toContain('sitetrawl <command> --help');
  expect([code, stderr]).toEqual([0, '']);
});

test("--version is the package's", async () => {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url)));
  expect(await createWorkspace().run('--version')).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
});

test('no arguments give the help on stderr, and exit 2', async () => {
  expect(await createWorkspace().run()).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining('Usage:') });
});

test.each([
  ['crawl', 'The <url> is missing'],
  ['crwal $site', 'Did you mean crawl?'],
  ['$site /a /b', 'Too many arguments'],
  ['$site --max-page 1', 'Did you mean --max-pages?'],
  ['$site --out', '--out needs a value'],
  ['http://', 'is not a web address'],
  ['$site --max-urls-per-file 50001', 'from 1 to 50,000'],
  ['$site --timeout -1', '--timeout must be'],
  ['$site --log-level loud', 'warn, info or debug'],
  ['$site --auth s3cret', '--auth must be'],
  ['$site --auht=me:s3cret', "'--auht'"],
  ['$site --auth:me:s3cret', "'--auth'"],
  ['$site -ume:s3cret', "'-u'"],
  ['$site --header s3cret', '--header must be'],
  ['$site --proxy ftp://me:s3cret@127.0.0.1', '--proxy must be'],
  ['$site --public-url https://me:s3cret@example.com', '--public-url must be'],
  ['ftp://me:s3cret@127.0.0.1', 'is not a web address'],
])('%s exits 2 before any work, with one line and no secret', async (args, message) => {
  const [site, space] = [await serveSite({}), createWorkspace()];
  const { code, stdout, stderr } = await space.run(...args.replace('$site', site.origin).split(' '));
  expect(stderr).toContain(message);
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).not.toContain('s3cret');
  expect([code, stdout, site.requests, readdirSync(space.folder)]).toEqual([2, '', [], []]);
});

test('--json gives one document for wrong usage too', async () => {
  const { code, stdout } = await createWorkspace().run('--json', '--nonsense');
  expect([code, JSON.parse(stdout).error.code]).toEqual([2, 'usage']);
});
