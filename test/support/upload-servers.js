// Real FTP, SSH and S3 servers on loopback, each over a scratch folder, until the test ends.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { makeCertificate, OPENSSL } from './certificates.js';
import { listen } from './site.js';
import { findProgram, until } from './workspace.js';

const PYTHON = '/usr/bin/python3';
const RCLONE = findProgram('rclone');
const SSHD = findProgram('sshd');

export const HAS_FTP = OPENSSL !== undefined && spawnSync(PYTHON, ['-c', 'import pyftpdlib, OpenSSL']).status === 0;
export const HAS_SSH = Boolean(SSHD && findProgram('ssh-keygen') && findProgram('ssh-agent'));
export const HAS_S3 = /serve s3/.test(RCLONE && spawnSync(RCLONE, ['serve', 's3', '--help']).stdout);

const VSFTPD = findProgram('vsftpd');
const NGINX = findProgram('nginx');

/** Permissions matter only when the uploader and the web server are different users, which takes root to arrange. */
export const HAS_WEB_HOST =
  Boolean(VSFTPD && NGINX && HAS_SSH) && process.getuid() === 0 && spawnSync('unshare', ['-m', 'true']).status === 0;

export const isOpen = (port) =>
  new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => resolve(socket.destroy())).on('error', () => resolve(false));
  });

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

/**
 * vsftpd with its default umask of 077, which lets the user `daemon` into `folder`. It runs in a mount namespace
 * with PAM settings of its own, so that the machine needs no account with a password.
 */
export async function startVsftpd(folder, ...moreSettings) {
  const config = scratchFolder();
  const port = await freePort();
  const settings = [
    'listen=YES',
    'listen_address=127.0.0.1',
    `listen_port=${port}`,
    'seccomp_sandbox=NO',
    'anonymous_enable=NO',
    'local_enable=YES',
    'write_enable=YES',
    'chroot_local_user=YES',
    'allow_writeable_chroot=YES',
    `local_root=${folder}`,
    `secure_chroot_dir=${scratchFolder()}`,
    'pam_service_name=ftp',
    ...moreSettings,
  ];
  writeFileSync(join(config, 'vsftpd.conf'), `${settings.join('\n')}\n`);
  writeFileSync(
    join(config, 'ftp'),
    'auth required pam_succeed_if.so quiet user = daemon\nauth required pam_permit.so\naccount required pam_permit.so\n',
  );
  const script = `mount --bind ${config} /etc/pam.d && echo started && exec ${VSFTPD} ${config}/vsftpd.conf`;
  await startProgram('unshare', ['-m', 'sh', '-c', script], /started/);
  await until(() => isOpen(port));
  return { url: `ftp://daemon:any@127.0.0.1:${port}`, access: {} };
}

/** nginx over `folder`, with its worker running as www-data. Gives its origin. */
export async function startNginx(folder) {
  const home = scratchFolder();
  const port = await freePort();
  chmodSync(folder, 0o755);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${home};`);
  const server = `server { listen 127.0.0.1:${port}; root ${folder}; }`;
  const http = `http { access_log off; ${temporary.join(' ')} ${server} }`;
  writeFileSync(join(home, 'nginx.conf'), `user www-data; daemon off; pid ${home}/pid; events {} ${http}`);
  const child = spawn(NGINX, ['-e', `${home}/log`, '-c', `${home}/nginx.conf`], { stdio: 'ignore' });
  // SIGKILL would leave its worker running.
  onTestFinished(() => child.kill('SIGTERM'));
  await until(() => isOpen(port));
  return `http://127.0.0.1:${port}`;
}

export function makeSshKey(type = 'ed25519', passphrase = '') {
  const path = join(scratchFolder(), 'key');
  const size = type === 'rsa' ? ['-b', '2048'] : [];
  execFileSync('ssh-keygen', ['-q', '-t', type, ...size, '-N', passphrase, '-C', '', '-f', path]);
  const fingerprint = String(execFileSync('ssh-keygen', ['-l', '-f', path])).split(' ')[1];
  return { path, fingerprint, line: readFileSync(`${path}.pub`, 'utf8').trim() };
}

const sftpServerAs = ({ user, groups }) =>
  `setpriv --reuid ${user} --regid ${user} --groups ${[user, ...groups].join()} /usr/lib/openssh/sftp-server`;

/** OpenSSH's server, which lets the current user in with `userKey`, for SFTP only. Root can have the files handled by `runAs`. */
export async function startSftp({ userKey = makeSshKey(), hostKeys = [makeSshKey()], sftpFlags = '', runAs } = {}) {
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
    `ForceCommand ${runAs ? sftpServerAs(runAs) : 'internal-sftp'} -d ${folder} ${sftpFlags}`,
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
