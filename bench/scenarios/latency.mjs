import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { compare, sitetrawl, target } from '../lib/measure.mjs';
import { scratch } from '../lib/processes.mjs';
import { serveGenerated } from '../lib/sites.mjs';

export default async function latency({ runs }) {
  const folder = scratch();
  const tls = { key: join(folder, 'key.pem'), cert: join(folder, 'cert.pem') };
  const request = '-x509 -newkey rsa:2048 -nodes -subj /CN=bench -addext subjectAltName=IP:127.0.0.1'.split(' ');
  execFileSync('openssl', ['req', ...request, '-keyout', tls.key, '-out', tls.cert], { stdio: 'ignore' });
  const url = await serveGenerated({ pages: 5000, delayMs: 50, tls });
  const [ours] = await compare([sitetrawl('sitetrawl', [url, '--concurrency', '16', '--ca', tls.cert])], runs);
  target('Pages a second, of the 320 that 16 connections at 50 ms allow', ours.count / ours.wall, 'at least', 288);
}
