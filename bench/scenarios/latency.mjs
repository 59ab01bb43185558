import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { compare, sitetrawl, target } from '../lib/measure.mjs';
import { pathOf, scratch } from '../lib/processes.mjs';
import { serveGenerated } from '../lib/sites.mjs';

const PAGES = 5000;

export default async function latency({ runs }) {
  const folder = scratch();
  const tls = { key: join(folder, 'key.pem'), cert: join(folder, 'cert.pem') };
  const request = '-x509 -newkey rsa:2048 -nodes -subj /CN=bench -addext subjectAltName=IP:127.0.0.1'.split(' ');
  execFileSync('openssl', ['req', ...request, '-keyout', tls.key, '-out', tls.cert], { stdio: 'ignore' });
  const url = await serveGenerated({ pages: PAGES, delayMs: 50, tls });
  const bareClient = {
    name: 'bare sockets',
    command: [process.execPath, pathOf('peers/bare-sockets.mjs'), url, tls.cert, String(PAGES), '16'],
    count: ({ stdout }) => Number(stdout),
  };
  const [ours, bare] = await compare(
    [sitetrawl('sitetrawl', [url, '--concurrency', '16', '--ca', tls.cert]), bareClient],
    runs,
  );
  target('Pages a second, of the 320 that 16 connections at 50 ms allow', ours.count / ours.wall, 'at least', 288);
  // The server's own work and its timers add to the 50 ms, so no client reaches 320.
  target("Share of the bare sockets' rate", ours.count / ours.wall / (bare.count / bare.wall), 'at least', 0.9);
}
