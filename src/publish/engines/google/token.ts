// Signing in as a service account: a signed JWT is traded for a token that lasts an hour.
import { sign } from 'node:crypto';
import { failure } from '../../../model/errors.ts';
import { MINUTE_MS, SECOND_MS } from '../../../model/limits.ts';
import type { CallService } from '../../../model/service.ts';
import { countOf, isSuccess, jsonOf, quote, requireReply, textOf, unexpected } from '../replies.ts';
import { type Account, GOOGLE_ENDPOINT_VARIABLE, GOOGLE_TOKEN_URL } from './account.ts';

const SCOPE = 'https://www.googleapis.com/auth/webmasters';
const GRANT_TYPE = 'urn:ietf:params:oauth:grant-type:jwt-bearer';
const LIFE_SECONDS = 3600;

export interface Token {
  value: string;
  renewAtMs: number;
}

function signedAssertion({ email, privateKey }: Account): string {
  const iat = Math.floor(Date.now() / SECOND_MS);
  const claims = { iss: email, scope: SCOPE, aud: GOOGLE_TOKEN_URL, iat, exp: iat + LIFE_SECONDS };
  const content = [{ alg: 'RS256', typ: 'JWT' }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  return `${content}.${sign('sha256', Buffer.from(content), privateKey).toString('base64url')}`;
}

async function signIn(account: Account, call: CallService): Promise<Token> {
  const assertion = signedAssertion(account);
  const result = await call({
    method: 'POST',
    url: account.tokenUrl,
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: String(new URLSearchParams({ grant_type: GRANT_TYPE, assertion })),
  });
  const reply = requireReply("Google's sign-in", result, [assertion]);
  const fields = jsonOf(reply.body) ?? {};
  const value = textOf(fields.access_token);
  if (isSuccess(reply) && value) {
    const lifeMs = (countOf(fields.expires_in) ?? LIFE_SECONDS) * SECOND_MS;
    return { value, renewAtMs: Date.now() + lifeMs - MINUTE_MS };
  }
  const words = quote(fields.error_description ?? fields.error, [assertion]);
  if (textOf(fields.error) && [400, 401, 403].includes(reply.status)) {
    throw failure(
      `Google does not accept the key of ${account.email} ("${words}"). Check this machine's clock, and in the Google Cloud console that the account and its key still exist.`,
    );
  }
  throw failure(unexpected("Google's sign-in", reply, GOOGLE_ENDPOINT_VARIABLE, words));
}

/** A function that gives a valid token other than the `refused` one. Concurrent callers share one sign-in. */
export function createTokenSource(account: Account, call: CallService): (refused?: Token) => Promise<Token> {
  let cached: Token | undefined;
  let signingIn: Promise<Token> | undefined;

  async function renew(): Promise<Token> {
    cached = undefined;
    try {
      cached = await signIn(account, call);
      return cached;
    } finally {
      signingIn = undefined;
    }
  }

  return async (refused) => {
    if (cached && cached !== refused && Date.now() < cached.renewAtMs) return cached;
    signingIn ??= renew();
    return signingIn;
  };
}
