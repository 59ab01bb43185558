// What holds for every protocol.
import { randomBytes } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { listen } from '../../support/site.js';
import * as servers from '../../support/upload-servers.js';
import { until } from '../../support/workspace.js';
import { at, contentsOf, expectError, upload } from './access.js';

const { HAS_FTP, HAS_S3, HAS_SSH, freePort, startFtp, startRelay, startS3, startSftp } = servers;
const LARGE = randomBytes(500_000).toString('hex');
const OLD = { 'sitemap-1.xml': 'old part', 'sitemap-2.xml': 'old part', 'sitemap.xml': 'old index' };
const NEW = { 'sitemap-1.xml': 'new part', 'sitemap-2.xml': LARGE, 'sitemap.xml': 'new index' };

const KINDS = {
  FTP: [HAS_FTP, startFtp],
  FTPS: [HAS_FTP, () => startFtp({ tls: true })],
  'FTP without SIZE or overwriting': [HAS_FTP, () => startFtp({ noOverwrite: true, without: ['SIZE'] })],
  SFTP: [HAS_SSH, startSftp],
  'SFTP without posix-rename': [HAS_SSH, () => startSftp({ sftpFlags: '-P posix-rename' })],
  S3: [HAS_S3, startS3],
};

for (const [kind, [isInstalled, start]] of Object.entries(KINDS)) {
  test.skipIf(!isInstalled)(`${kind}: files are made, replaced, read and removed in a new folder`, async () => {
    const server = await start();
    server.url += '/a b/c+(é)/';
    const look = (name) =>
      at(server, async (target) => [await target.sizeOf(name), (await target.read(name))?.toString()]);
    expect(await look('sitemap.xml')).toEqual([undefined, undefined]);
    await upload(server, OLD);
    await upload(server, { ...NEW, 'empty.txt': '' });
    expect(await look('sitemap-2.xml')).toEqual([LARGE.length, LARGE]);
    expect(await look('empty.txt')).toEqual([0, '']);
    await at(server, (target) => target.remove('empty.txt').then(() => target.remove('never-there.xml')));
    expect(contentsOf(join(server.folder, 'a b/c+(é)'))).toEqual(NEW);
  });
}

const atPort = (server, port) => JSON.parse(JSON.stringify(server).replace(`1:${server.port}`, `1:${port}`));

for (const kind of ['FTP', 'SFTP']) {
  const [isInstalled, start] = KINDS[kind];

  async function behindRelay(options) {
    const server = await start();
    await upload(server, OLD);
    const relay = await startRelay(server.port, { afterBytes: 200_000, ...options });
    return { server, relay, relayed: atPort(server, relay.port) };
  }

  describe.skipIf(!isInstalled)(kind, () => {
    test.each(['cut', 'stall'])(
      'a %s in mid-upload leaves the old files, and the next run tidies up',
      async (fault) => {
        const { server, relay, relayed } = await behindRelay({ fault });
        await expectError(upload(relayed, NEW, { timeoutMs: 1500 }), /sitemap-2\.xml/);
        expect(relay.faults).toBe(1);
        expect(contentsOf(server.folder)).toMatchObject(OLD);
        await upload(server, NEW);
        expect(contentsOf(server.folder)).toEqual(NEW);
      },
    );

    test('a cut is retried on a new connection', async () => {
      const { server, relay, relayed } = await behindRelay({ times: 1 });
      await upload(relayed, NEW, { retries: 1 });
      expect(relay.faults).toBe(1);
      expect(contentsOf(server.folder)).toEqual(NEW);
    });

    test('the signal ends a stalled upload', async () => {
      const { server, relay, relayed } = await behindRelay({ fault: 'stall' });
      const stopper = new AbortController();
      const done = upload(relayed, NEW, { signal: stopper.signal, retries: 5, timeoutMs: 600_000 });
      await until(() => relay.faults > 0);
      stopper.abort(new Error('stopped'));
      await expect(done).rejects.toThrow('stopped');
      expect(contentsOf(server.folder)).toMatchObject(OLD);
    });

    test('a file that a cut run had moved aside is put back', async () => {
      const server = await start();
      writeFileSync(join(server.folder, 'robots.txt.sitetrawl-old'), 'rules');
      expect(String(await at(server, (target) => target.read('robots.txt')))).toBe('rules');
      expect(contentsOf(server.folder)).toEqual({ 'robots.txt': 'rules' });
    });

    test('a closed port and a silent one are named', async () => {
      const server = await start();
      await expectError(upload(atPort(server, await freePort()), OLD), /connection was refused/);
      const silent = await listen(createServer((socket) => socket.on('error', () => {}).resume()));
      await expectError(upload(atPort(server, silent), OLD, { timeoutMs: 200 }), /stopped answering/);
    });
  });
}

test.skipIf(!HAS_S3)('S3: a cut in mid-upload is a fault, and the index is not sent', async () => {
  const server = await startS3();
  const relay = await startRelay(server.port, { afterBytes: 200_000 });
  await expectError(upload(atPort(server, relay.port), NEW), /write sitemap-2\.xml/);
  expect(existsSync(join(server.folder, 'sitemap.xml'))).toBe(false);
});
