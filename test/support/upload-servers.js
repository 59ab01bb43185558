// Real FTP, SSH and S3 servers on loopback, each over a scratch folder, until the test ends.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { makeCertificate, OPENSSL } from './certificates.js';
import { listen } from './site.js';
import { findProgram } from './workspace.js';

const PYTHON = '/usr/bin/python3';
const RCLONE = findProgram('rclone');
const SSHD = findProgram('sshd');

export const HAS_FTP = OPENSSL !== undefined && spawnSync(PYTHON, ['-c', 'import pyftpdlib, OpenSSL']).status === 0;
export const HAS_SSH = Boolean(SSHD && findProgram('ssh-keygen') && findProgram('ssh-agent'));
export const HAS_S3 = /serve s3/.test(RCLONE && spawnSync(RCLONE, ['serve', 's3', '--help']).stdout);

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'sitetrawl-upload-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** Starts a program, and gives the match once its output fits `ready`. */
export function startProgram(program, args, ready) {
  const child = spawn(program, args, { env: { PATH: process.env.PATH, HOME: scratchFolder() } });
  onTestFinished(() => child.kill('SIGKILL'));
  let output = '';
  return new Promise((resolve, reject) => {
    const read = (text) => {
      output += text;
      if (ready.test(output)) resolve(ready.exec(output));
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.on('error', reject).on('close', () => reject(new Error(`${program} ended: ${output}`)));
  });
}

export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** `tls` is true, or the options of makeCertificate. For the other settings, see ftp-server.py. */
export async function startFtp({ tls, folder = scratchFolder(), ...settings } = {}) {
  const password = 'ftp-s3cret';
  const { key, cert, ca } = tls ? makeCertificate(tls) : {};
  const pem = tls && join(scratchFolder(), 'server.pem');
  if (pem) writeFileSync(pem, key + cert);
  const script = fileURLToPath(new URL('ftp-server.py', import.meta.url));
  const [, port] = await startProgram(
    PYTHON,
    [script, JSON.stringify({ password, folder, pem, ...settings })],
    /port (\d+)\./,
  );
  const url = `${tls ? 'ftps' : 'ftp'}://deploy@127.0.0.1:${port}`;
  return { url, port: Number(port), password, folder, access: { ca, env: { SITETRAWL_UPLOAD_PASSWORD: password } } };
}

export function makeSshKey(type = 'ed25519', passphrase = '') {
  const path = join(scratchFolder(), 'key');
  const size = type === 'rsa' ? ['-b', '2048'] : [];
  execFileSync('ssh-keygen', ['-q', '-t', type, ...size, '-N', passphrase, '-C', '', '-f', path]);
  const fingerprint = String(execFileSync('ssh-keygen', ['-l', '-f', path])).split(' ')[1];
  return { path, fingerprint, line: readFileSync(`${path}.pub`, 'utf8').trim() };
}

/** OpenSSH's server, which lets the current user in with `userKey`, for SFTP only. */
export async function startSftp({ userKey = makeSshKey(), hostKeys = [makeSshKey()], sftpFlags = '' } = {}) {
  const [folder, config, port] = [scratchFolder(), join(scratchFolder(), 'sshd_config'), await freePort()];
  // As root, sshd wants the empty folder that its service would have made.
  if (process.getuid() === 0) mkdirSync('/run/sshd', { recursive: true, mode: 0o755 });
  const lines = [
    `ListenAddress 127.0.0.1:${port}`,
    ...hostKeys.map(({ path }) => `HostKey ${path}`),
    `AuthorizedKeysFile ${userKey.path}.pub`,
    'AuthenticationMethods publickey',
    'StrictModes no',
    'PidFile none',
    'DisableForwarding yes',
    'Subsystem sftp internal-sftp',
    `ForceCommand internal-sftp -d ${folder} ${sftpFlags}`,
  ];
  writeFileSync(config, lines.join('\n'));
  await startProgram(SSHD, ['-D', '-e', '-f', config], /Server listening/);
  const access = { sshKey: userKey.path, hostKey: hostKeys[0].fingerprint };
  return { url: `sftp://${userInfo().username}@127.0.0.1:${port}${folder}`, port, folder, access };
}

export async function startS3() {
  const [root, port] = [scratchFolder(), await freePort()];
  const folder = join(root, 'site');
  mkdirSync(folder);
  const env = { AWS_ACCESS_KEY_ID: 'test-key-id', AWS_SECRET_ACCESS_KEY: 's3-s3cret' };
  const args = ['serve', 's3', root, '--addr', `127.0.0.1:${port}`, '--auth-key', Object.values(env).join()];
  await startProgram(RCLONE, [...args, '--dir-cache-time', '0s'], /Starting s3 server/i);
  return { url: 's3://site', port, folder, access: { env, s3Endpoint: `http://127.0.0.1:${port}` } };
}

/**
 * A TCP relay to `port`, and to the data ports that an FTP server announces in the clear. Up to `times` connections
 * meet `fault` ('cut' or 'stall') once their client has sent `afterBytes`.
 */
export async function startRelay(port, { afterBytes, times = Infinity, fault = 'cut' }) {
  const relay = { faults: 0 };
  const sockets = [];
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
  });
  const relayTo = (to) =>
    listen(
      createServer((client) => {
        const server = connect(to, '127.0.0.1');
        sockets.push(client, server);
        let sentBytes = 0;
        client.on('data', (bytes) => {
          sentBytes += bytes.length;
          if (sentBytes <= afterBytes || relay.faults >= times) return void server.write(bytes);
          relay.faults++;
          if (fault === 'cut') client.destroy();
          else client.pause();
        });
        server.on('data', async (bytes) => {
          const [, dataPort] = /^229 .*\|(\d+)\|/.exec(bytes.toString('latin1')) ?? [];
          client.write(dataPort ? `229 Passive (|||${await relayTo(Number(dataPort))}|)\r\n` : bytes);
        });
        client.on('error', () => {}).on('close', () => server.end());
        server.on('error', () => {}).on('close', () => client.end());
      }),
    );
  relay.port = await relayTo(port);
  return relay;
}
