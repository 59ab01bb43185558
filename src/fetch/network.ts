// What every connection shares, whether it is for HTTP, FTP, SFTP or Redis.
import { readFileSync } from 'node:fs';
import { getDefaultAutoSelectFamilyAttemptTimeout, setDefaultAutoSelectFamilyAttemptTimeout } from 'node:net';
import { rootCertificates } from 'node:tls';

/** Enough for a far server, even if the first packet is lost and sent again after a second. */
const ATTEMPT_TIMEOUT_MS = 2000;

/**
 * Node gives up on each of a host's addresses but the last after 250 ms, so it never reaches a far host whose last
 * address has no route (nodejs/node issue 54359). The FTP and Redis clients take no option for it, so the default is set.
 */
export function allowSlowConnections(): void {
  setDefaultAutoSelectFamilyAttemptTimeout(Math.max(ATTEMPT_TIMEOUT_MS, getDefaultAutoSelectFamilyAttemptTimeout()));
}

function extraRoots(): string[] {
  const file = process.env.NODE_EXTRA_CA_CERTS;
  try {
    return file ? [readFileSync(file, 'utf8')] : [];
  } catch {
    // Node has warned of it at start-up, and goes on without it too.
    return [];
  }
}

/** The `ca` option that adds `pem` to what Node trusts. That option replaces Node's roots, the extra ones included. */
export const trustedWith = (pem: string | undefined): string[] | undefined =>
  pem === undefined ? undefined : [...rootCertificates, ...extraRoots(), pem];

/** OpenSSL's code when the server sent its own certificate alone, and no trusted one has signed it. */
export const INCOMPLETE_CHAIN = /^UNABLE_TO_VERIFY_LEAF_SIGNATURE$/;

export const CHAIN_ADVICE =
  "Make the server send its intermediate certificate too: with Let's Encrypt, use fullchain.pem in place of cert.pem. " +
  "Browsers often hide this mistake. Until then, or if there is no intermediate, pass the issuer's certificate with --ca FILE.";
