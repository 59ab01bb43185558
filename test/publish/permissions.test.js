// Uploads to real vsftpd and sshd, read back through real nginx running as another user.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serveBing } from '../support/engines.js';
import { HAS_WEB_HOST, scratchFolder, startNginx, startSftp, startVsftpd } from '../support/upload-servers.js';
import { createWorkspace } from '../support/workspace.js';

const RULES = 'User-agent: *\nDisallow: /admin\n';
const NAMES = ['sitemap.xml', 'robots.txt'];

/** A web root whose sitemap and robots.txt have `ownership` and `mode`. */
async function setUp(folder, target, ownership, mode) {
  const origin = await startNginx(folder);
  const space = createWorkspace();
  for (const name of NAMES) {
    writeFileSync(join(folder, name), name === 'robots.txt' ? RULES : 'old');
    execFileSync('chown', [ownership, join(folder, name)]);
    chmodSync(join(folder, name), mode);
  }
  const list = space.write('urls.txt', `${origin}/a\n${origin}/b\n`);
  const { sshKey, hostKey } = target.access;
  const login = sshKey ? ['--ssh-key', sshKey, '--host-key', hostKey] : [];
  return {
    space,
    origin,
    build: (...flags) => space.run('build', list, '--out', 'out', '--upload', target.url, ...login, ...flags),
    permissionsOf: (name) => String(execFileSync('stat', ['-c', '%U:%G %a', join(folder, name)])).trim(),
    async served(name) {
      const reply = await fetch(`${origin}/${name}`);
      const text = await reply.text();
      return reply.ok ? text : reply.status;
    },
  };
}

async function setUpFtp(ownership, mode, ...settings) {
  const folder = scratchFolder();
  execFileSync('chown', ['daemon', folder]);
  const target = await startVsftpd(folder, ...settings);
  return { folder, target, ...(await setUp(folder, target, ownership, mode)) };
}

describe.skipIf(!HAS_WEB_HOST)('behind nginx', () => {
  test.each([
    ['daemon:daemon', 0o664, 'daemon:daemon 664'],
    // FTP cannot keep a group or an owner.
    ['daemon:www-data', 0o640, 'daemon:daemon 644'],
    ['www-data:daemon', 0o660, 'daemon:daemon 664'],
  ])('over FTP, files of %s with mode %i become %s', async (ownership, mode, expected) => {
    const { build, permissionsOf, served } = await setUpFtp(ownership, mode);
    expect((await build('--remote-robots', '--section', 'a=/a')).code).toBe(0);
    expect(NAMES.map(permissionsOf)).toEqual([expected, expected]);
    expect(permissionsOf('sitemap-a.xml')).toBe('daemon:daemon 644');
    expect(await served('robots.txt')).toMatch(/Disallow: \/admin\nSitemap: /);
    expect(await served('sitemap.xml')).toContain('sitemap-a.xml');
  });

  test('a folder that is made over FTP can be entered', async () => {
    const { target, origin, build, served } = await setUpFtp('daemon:daemon', 0o644);
    target.url += '/maps/all';
    expect((await build('--sitemap-base', `${origin}/maps/all`)).code).toBe(0);
    expect(await served('maps/all/sitemap.xml')).toContain('<urlset');
  });

  test('where FTP cannot set a mode, the old files stay, unless the umask makes the new ones readable', async () => {
    const strict = await setUpFtp('daemon:daemon', 0o644, 'chmod_enable=NO');
    expect(await strict.build('--remote-robots', '--section', 'a=/a')).toMatchObject({
      code: 6,
      stderr: expect.stringMatching(/left in place.*permissions 600.*local_umask/),
    });
    expect([await strict.served('sitemap.xml'), await strict.served('robots.txt')]).toEqual(['old', RULES]);
    expect(readdirSync(strict.folder).sort()).toEqual(['robots.txt', 'sitemap.xml']);

    const open = await setUpFtp('daemon:daemon', 0o664, 'chmod_enable=NO', 'local_umask=022');
    expect((await open.build()).code).toBe(0);
    expect(await open.served('sitemap.xml')).toContain('<urlset');
  });

  test('files that answer 403 exit 6, with or without state, and stay pending until they can be read', async () => {
    const { folder, space, build } = await setUpFtp('daemon:daemon', 0o600);
    const bing = await serveBing();
    Object.assign(space.env, bing.env);
    const run = (...flags) => build('--remote-robots', '--submit', 'bing', ...flags);
    const refusal = (name) => ({ code: 6, stderr: expect.stringMatching(`${name} .*403.*permissions`) });
    expect(await run()).toMatchObject(refusal('sitemap.xml'));
    expect(await run('--state', 'fresh')).toMatchObject(refusal('sitemap.xml'));
    chmodSync(join(folder, 'sitemap.xml'), 0o644);
    expect(await run()).toMatchObject(refusal('robots.txt'));
    chmodSync(join(folder, 'robots.txt'), 0o644);
    bing.calls.length = 0;
    expect([(await run()).code, (await run()).code, bing.calls.length]).toEqual([0, 0, 1]);
  });

  test('over SFTP, the owner, the group and the mode are kept, and a new folder can be entered', async () => {
    const target = await startSftp({ sftpFlags: '-u 077' });
    const { origin, build, permissionsOf, served } = await setUp(target.folder, target, 'daemon:www-data', 0o640);
    expect((await build('--remote-robots')).code).toBe(0);
    expect(NAMES.map(permissionsOf)).toEqual(['daemon:www-data 640', 'daemon:www-data 640']);
    expect(await served('sitemap.xml')).toContain('<urlset');
    target.url += '/maps';
    expect((await build('--sitemap-base', `${origin}/maps`)).code).toBe(0);
    expect(statSync(join(target.folder, 'maps')).mode & 0o777).toBe(0o755);
  });

  test.each([
    ['in', ['www-data'], 'daemon:www-data 640'],
    ['not in', [], 'daemon:daemon 644'],
  ])(
    "over SFTP, an ordinary user who is %s the web server's group keeps the files readable",
    async (_, groups, expected) => {
      const target = await startSftp({ runAs: { user: 'daemon', groups } });
      execFileSync('chown', ['daemon', target.folder]);
      const { build, permissionsOf } = await setUp(target.folder, target, 'daemon:www-data', 0o640);
      expect((await build('--remote-robots')).code).toBe(0);
      expect(NAMES.map(permissionsOf)).toEqual([expected, expected]);
    },
  );

  test('where SFTP may change nothing, a readable file is not replaced by an unreadable one', async () => {
    const target = await startSftp({ sftpFlags: '-u 077 -P setstat,fsetstat' });
    const { build, served } = await setUp(target.folder, target, 'root:www-data', 0o640);
    expect(await build()).toMatchObject({ code: 6, stderr: expect.stringContaining('left in place') });
    expect(await served('sitemap.xml')).toBe('old');
  });
});
