import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseAddress } from '../../../src/publish/targets/address.ts';
import { connectFtp, ftpLogin } from '../../../src/publish/targets/ftp.ts';
import { listen } from '../../support/site.js';
import { HAS_FTP, startFtp } from '../../support/upload-servers.js';
import { at, contentsOf, expectError, filesOf, upload } from './access.js';

const FILES = { 'sitemap.xml': 'new' };

describe.skipIf(!HAS_FTP)('against pyftpdlib', () => {
  test.each([
    ['a wrong password', {}, { env: { SITETRAWL_UPLOAD_PASSWORD: 'bad-s3cret' } }, /530.*SITETRAWL_UPLOAD_PASSWORD/],
    ['an unknown issuer', { tls: true }, { ca: undefined }, /not trusted.*--ca/],
    ["another host's certificate", { tls: { altName: 'DNS:other.test' } }, {}, /not trusted/],
    ['no right to write', { rights: 'elr' }, {}, /write sitemap\.xml.*550/],
    ['no right to rename', { rights: 'elrdw' }, {}, /rename.*550/],
  ])('%s is named, and changes nothing', async (_, settings, more, pattern) => {
    const server = await startFtp(settings);
    writeFileSync(join(server.folder, 'sitemap.xml'), 'old');
    await expectError(upload(server, FILES, more), pattern);
    expect(contentsOf(server.folder)).toEqual({ 'sitemap.xml': 'old' });
  });

  test.each([
    [undefined, 'ftps:', /does not offer TLS/],
    [true, 'ftp:', /use ftps:/],
  ])('with TLS %s, %s is refused', async (tls, scheme, pattern) => {
    const server = await startFtp({ tls });
    await expectError(upload({ ...server, url: server.url.replace(/^\w+:/, scheme) }, FILES), pattern);
  });

  test('an unreadable file is not taken for a missing one', async () => {
    const server = await startFtp({ rights: 'el' });
    writeFileSync(join(server.folder, 'robots.txt'), 'rules');
    await expectError(
      at(server, (target) => target.read('robots.txt')),
      /read robots\.txt/,
    );
  });

  test('port 990 means TLS from the first byte', async () => {
    const { port, folder, access } = await startFtp({ tls: true, implicit: true });
    const address = parseAddress('ftps://deploy@127.0.0.1:990');
    const { open, close } = connectFtp(address, { ...ftpLogin(address, access), port }, 10_000);
    await (await open()).replace(filesOf(FILES)).finally(close);
    expect(contentsOf(folder)).toEqual(FILES);
  });
});

async function scriptedServer(scheme, answer) {
  const server = { connections: 0 };
  const greet = (socket) => {
    server.connections++;
    socket.on('error', () => {}).on('data', (line) => socket.write(answer(String(line))));
    socket.write('220 Hello\r\n');
  };
  server.url = `${scheme}://me:my-s3cret@127.0.0.1:${await listen(createServer(greet))}`;
  return server;
}

test.each([
  [530, 1],
  [421, 2],
])('a login that gets %i is tried %i times, and an echoed password is hidden', async (code, connections) => {
  const server = await scriptedServer('ftp', (line) => `${line.startsWith('PASS') ? code : 331} ${line}`);
  await expectError(upload(server, FILES, { retries: 1 }), /PASS \*\*\*/);
  expect(server.connections).toBe(connections);
});

test('a TLS handshake that never ends times out', async () => {
  const server = await scriptedServer('ftps', (line) => (line.startsWith('AUTH') ? '234 Go on\r\n' : ''));
  await expectError(upload(server, FILES, { timeoutMs: 200 }), /stopped answering/);
});
