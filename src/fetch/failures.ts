// Network errors in plain words.
import { codeOf, messageOf } from '../model/errors.ts';
import type { FailurePage } from '../model/page.ts';
import type { Reply } from '../model/reply.ts';
import { shorten } from '../model/text.ts';
import { CHAIN_ADVICE, INCOMPLETE_CHAIN } from './network.ts';

const TRUST_ADVICE =
  "If it comes from your own authority, pass that authority's certificate with --ca FILE. --insecure skips the check.";

export const PROXY_LOGIN_ADVICE = 'Put the login for the proxy in its URL: --proxy http://USER:PASS@host:port.';

const MALFORMED = 'the reply is not valid HTTP';

/** What a server does to connections when it has too many. */
const RESETS = /^ECONNREFUSED$|^ECONNRESET$|^EPIPE$|^UND_ERR_SOCKET$|^UND_ERR_INFO$/;

const FAILURES: [codes: RegExp, message: string, retryable: boolean, advice?: string][] = [
  [/^ECONNREFUSED$/, 'the connection was refused', true, 'Check that the server is running, and the port.'],
  [/^ENOTFOUND$/, 'the host name was not found', false, 'Check its spelling and its DNS records.'],
  [/^EAI_/, 'the name lookup failed', true, "Check this machine's network and DNS."],
  [/^E(?:HOST|NET)UNREACH$/, 'there is no route to the host', true, "Check this machine's network, or set --proxy."],
  [/^ETIMEDOUT$|_CONNECT_TIMEOUT$/, 'the connection timed out', true],
  [/^ECONNRESET$|^EPIPE$|^UND_ERR_SOCKET$/, 'the connection was cut before the reply was whole', true],
  [/_CONTENT_LENGTH_MISMATCH$/, 'the body was cut off, or its stated length is wrong', true],
  [/_HEADERS?_OVERFLOW$/, 'the headers are over the limit of 64 KiB', false],
  [/^UND_ERR_INFO$/, 'the server broke off the request', true],
  [/^HPE_/, MALFORMED, true],
  [/^CERT_HAS_EXPIRED$/, 'its certificate has expired', false, 'Renew the certificate. --insecure skips the check.'],
  [/^CERT_NOT_YET_VALID$/, 'its certificate is not valid yet', false, "Check this machine's clock."],
  [/SELF_SIGNED/, 'its certificate is self-signed', false, TRUST_ADVICE],
  [INCOMPLETE_CHAIN, 'its certificate chain is incomplete', false, CHAIN_ADVICE],
  [
    /^UNABLE_TO_(?:VERIFY|GET_ISSUER)|^CERT_UNTRUSTED$/,
    'its certificate comes from an unknown authority',
    false,
    TRUST_ADVICE,
  ],
  [
    /ALTNAME_INVALID$/,
    'its certificate is for another host name',
    false,
    'Use the name on the certificate, or reissue it. --insecure skips the check.',
  ],
  [
    /WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/,
    'it does not speak TLS on this port',
    false,
    'Try http:// in place of https://.',
  ],
  [
    /^ERR_SSL_|^CERT_|^INVALID_CA$/,
    'the TLS handshake failed',
    false,
    "Check the server's certificate and TLS settings.",
  ],
];

function proxyRefusal(status: number): FailurePage {
  const advice = status === 407 ? PROXY_LOGIN_ADVICE : 'Check that the proxy can reach the site, or set NO_PROXY.';
  return { kind: 'failure', message: `the proxy answered HTTP ${status}`, retryable: status >= 500, advice };
}

export function failureOf(error: unknown): FailurePage {
  // Node tries each of a host's addresses, and reports their errors together.
  const cause = error instanceof AggregateError ? error.errors[0] : error;
  const code = codeOf(cause) || ((cause as Error | undefined)?.name === 'HTTPParserError' ? 'HPE_' : '');
  // undici gives a proxy's status in the message only.
  const proxyStatus = /^Proxy [\w ]+ \((\d{3})\)/.exec(messageOf(cause))?.[1];
  if (proxyStatus) return proxyRefusal(Number(proxyStatus));
  const known = FAILURES.find(([codes]) => codes.test(code));
  const wasReset = RESETS.test(code) || undefined;
  if (known) return { kind: 'failure', message: known[1], retryable: known[2], advice: known[3], wasReset };
  return { kind: 'failure', message: shorten(messageOf(cause)), retryable: code !== 'SITETRAWL_PRIVATE_ADDRESS' };
}

export const isMalformed = (result: Reply | FailurePage): boolean =>
  result.kind === 'failure' && result.message === MALFORMED;

export const timedOut = (timeoutMs: number): FailurePage => ({
  kind: 'failure',
  message: `no whole reply within ${timeoutMs / 1000} s`,
  advice: 'If the site is just slow, raise --timeout.',
  timedOut: true,
  retryable: true,
});
