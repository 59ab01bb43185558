import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withTarget } from '../../../src/publish/targets/open.ts';
import { makeCertificate, OPENSSL } from '../../support/certificates.js';
import { freePort, isOpen, scratchFolder, startProgram } from '../../support/upload-servers.js';
import { findProgram, until } from '../../support/workspace.js';

const VSFTPD = findProgram('vsftpd');

test.skipIf(!VSFTPD || !OPENSSL)(
  'vsftpd, which wants TLS sessions reused and closed in order, takes and gives files',
  async () => {
    const [folder, port, { key, cert, ca }] = [scratchFolder(), await freePort(), makeCertificate()];
    mkdirSync(join(folder, 'www'));
    chmodSync(folder, 0o755);
    writeFileSync(join(folder, 'server.pem'), key + cert);
    const switches =
      'listen run_as_launching_user anonymous_enable no_anon_password write_enable anon_upload_enable anon_other_write_enable ssl_enable allow_anon_ssl force_anon_data_ssl';
    const settings = [
      ...switches.split(' ').map((name) => `${name}=YES`),
      ...['listen_address=127.0.0.1', `listen_port=${port}`, 'seccomp_sandbox=NO', 'anon_umask=022'],
      ...[`anon_root=${folder}`, `rsa_cert_file=${folder}/server.pem`],
    ];
    writeFileSync(join(folder, 'vsftpd.conf'), `${settings.join('\n')}\n`);
    await startProgram('sh', ['-c', `echo started; exec ${VSFTPD} ${folder}/vsftpd.conf`], /started/);
    await until(() => isOpen(port));

    const bytes = Buffer.alloc(300_000, 'sitemap ');
    const read = await withTarget(
      `ftps://anonymous@127.0.0.1:${port}/www`,
      { env: {}, ca, timeoutMs: 10_000, retries: 0 },
      async (target) => {
        await target.replace([{ name: 'sitemap.xml', read: () => bytes }]);
        return target.read('sitemap.xml');
      },
    );
    expect(read.equals(bytes)).toBe(true);
  },
);
