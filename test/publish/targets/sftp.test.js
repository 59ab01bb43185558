import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ssh2 from 'ssh2';
import { describe, expect, test } from 'vitest';
import { listen } from '../../support/site.js';
import { HAS_SSH, makeSshKey, scratchFolder, startProgram, startSftp } from '../../support/upload-servers.js';
import { at, contentsOf, expectError, upload } from './access.js';

const FILES = { 'sitemap.xml': 'new' };
const logIn = (server, more) => at(server, async () => 'in', more);

function knownHosts(...lines) {
  const path = join(scratchFolder(), 'known_hosts');
  writeFileSync(path, `${lines.join('\n')}\n`);
  return { hostKey: undefined, knownHosts: path };
}

describe.skipIf(!HAS_SSH)('SFTP', () => {
  test("any one of the server's keys will do, by fingerprint or in known_hosts, hashed or not", async () => {
    const hostKeys = ['ed25519', 'ecdsa', 'rsa'].map((type) => makeSshKey(type));
    const server = await startSftp({ hostKeys });
    for (const { fingerprint, line } of hostKeys) {
      const known = knownHosts(`[127.0.0.1]:${server.port} ${line}`);
      expect(await logIn(server, { hostKey: fingerprint })).toBe('in');
      expect(await logIn(server, known)).toBe('in');
      execFileSync('ssh-keygen', ['-H', '-f', known.knownHosts], { stdio: 'pipe' });
      expect(await logIn(server, known)).toBe('in');
    }
  });

  test('an unknown, changed or revoked host key is refused', async () => {
    const [key, other] = [makeSshKey(), makeSshKey()];
    const server = await startSftp({ hostKeys: [key] });
    const host = `[127.0.0.1]:${server.port}`;
    await expect(logIn(server, { hostKey: undefined })).rejects.toThrow(`--host-key ${key.fingerprint}`);
    await expectError(logIn(server, { hostKey: other.fingerprint }), /not the one in --host-key/);
    await expectError(logIn(server, knownHosts(`${host} ${other.line}`)), /not the one in known_hosts/);
    await expectError(logIn(server, knownHosts(`${host} ${key.line}`, `@revoked * ${key.line}`)), /revoked/);
  });

  test('a locked key needs its passphrase, and a wrong key is named', async () => {
    const server = await startSftp({ userKey: makeSshKey('ed25519', 'key-s3cret') });
    const saying = (passphrase) => logIn(server, { env: { SITETRAWL_SSH_PASSPHRASE: passphrase } });
    expect(await saying('key-s3cret')).toBe('in');
    await expectError(saying(undefined), /is locked/, 'usage');
    await expectError(saying('bad-s3cret'), /does not unlock/, 'usage');
    await expectError(logIn(server, { sshKey: `${server.access.sshKey}.pub` }), /not a private key/, 'usage');
    await expectError(logIn(server, { sshKey: makeSshKey().path }), /refused the login/);
  });

  test('without --ssh-key, the usual key files and the agent are tried', async () => {
    const server = await startSftp();
    const [HOME, SSH_AUTH_SOCK] = [scratchFolder(), join(scratchFolder(), 'agent')];
    const using = (env) => logIn(server, { sshKey: undefined, env });
    cpSync(server.access.sshKey, join(HOME, '.ssh/id_ed25519'));
    expect(await using({ HOME, SSH_AUTH_SOCK })).toBe('in');
    await expectError(using({ SSH_AUTH_SOCK }), /SSH agent failed/);
    await startProgram('ssh-agent', ['-D', '-a', SSH_AUTH_SOCK], /SSH_AUTH_SOCK/);
    execFileSync('ssh-add', [server.access.sshKey], { env: { PATH: process.env.PATH, SSH_AUTH_SOCK }, stdio: 'pipe' });
    expect(await using({ SSH_AUTH_SOCK })).toBe('in');
  });

  // sshd checks passwords against the system's users, so this is ssh2's own server.
  test.each(['password', 'keyboard-interactive'])('a password is given by the method %s', async (method) => {
    const key = makeSshKey();
    const server = new ssh2.Server({ hostKeys: [readFileSync(key.path)] }, (client) => {
      client.on('error', () => {}).on('session', (accept) => accept().on('sftp', (start) => start()));
      client.on('authentication', (login) => {
        const judge = (password) => (password === 'ssh-s3cret' ? login.accept() : login.reject());
        if (login.method !== method) login.reject();
        else if (method === 'password') judge(login.password);
        else login.prompt('Password:', ([answer]) => judge(answer));
      });
    });
    const url = `sftp://me@127.0.0.1:${await listen(server)}`;
    const saying = (password) =>
      logIn({ url }, { hostKey: key.fingerprint, env: { SITETRAWL_UPLOAD_PASSWORD: password } });
    expect(await saying('ssh-s3cret')).toBe('in');
    await expectError(saying('bad-s3cret'), /refused the login/);
  });

  test('/~/ is the home folder, a new file is readable by all, and an old one keeps its mode', async () => {
    const server = await startSftp({ sftpFlags: '-u 077' });
    const home = { ...server, url: server.url.replace(server.folder, '/~/www') };
    const path = join(server.folder, 'www/sitemap.xml');
    await upload(home, FILES);
    expect(statSync(path).mode & 0o777).toBe(0o644);
    chmodSync(path, 0o660);
    await upload(home, FILES);
    expect(statSync(path).mode & 0o777).toBe(0o660);
  });

  test('a read-only server is named', async () => {
    const server = await startSftp({ sftpFlags: '-R' });
    await expectError(upload(server, FILES), /write sitemap\.xml.*Permission denied/);
    expect(contentsOf(server.folder)).toEqual({});
  });
});
