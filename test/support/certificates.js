// Certificates made for one test run, so that no key is stored and none expires.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from './workspace.js';

export const OPENSSL = findProgram('openssl');

const NEW_CERTIFICATE = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2';

/** Gives `{ key, cert }` for `altName`, and the `ca` that vouches for it. */
export function makeCertificate({ altName = 'IP:127.0.0.1', selfSigned = false } = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'sitetrawl-tls-'));
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const make = (name, more = '') => {
    const args = `${NEW_CERTIFICATE} -subj /CN=${name} -keyout ${name}.key -out ${name}.pem ${more}`;
    execFileSync(OPENSSL, args.trim().split(' '), { cwd, stdio: 'pipe' });
  };
  try {
    if (!selfSigned) make('ca');
    make('site', `-addext subjectAltName=${altName} ${selfSigned ? '' : '-CA ca.pem -CAkey ca.key'}`);
    return { key: read('site.key'), cert: read('site.pem'), ca: read(selfSigned ? 'site.pem' : 'ca.pem') };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
