// A service account's key file. It is secret, so messages quote only its e-mail address.
import { createPrivateKey, type KeyObject } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { EngineAccess } from '../../../model/engines.ts';
import { describeFileError, usageError } from '../../../model/errors.ts';
import { endpointFrom, isWebUrl, jsonOf, textOf, withSlash } from '../replies.ts';

export const GOOGLE_ENDPOINT_VARIABLE = 'SITETRAWL_GOOGLE_ENDPOINT';
export const GOOGLE_TOKEN_URL = 'https://oauth2.googleapis.com/token';

const API_URL = 'https://searchconsole.googleapis.com/';
const NEW_KEY =
  'In the Google Cloud console, open the service account, choose Keys > Add key > JSON, and put the path of that file in GOOGLE_APPLICATION_CREDENTIALS.';

export interface Account {
  email: string;
  privateKey: KeyObject;
  tokenUrl: string;
  /** Ends in a slash. */
  apiUrl: string;
}

function readKeyFile(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    // The variable is not quoted, as it may hold the key itself in some encoding.
    const cause = describeFileError(error).replaceAll(path, '...');
    throw usageError(`The file that GOOGLE_APPLICATION_CREDENTIALS names cannot be read: ${cause}. Check the path.`);
  }
}

function rsaKeyOf(pem: string): KeyObject | undefined {
  try {
    const key = createPrivateKey(pem);
    return key.asymmetricKeyType === 'rsa' ? key : undefined;
  } catch {
    return undefined;
  }
}

const isGoogles = (url: string): boolean => /(?:^|\.)google(?:apis)?\.com\.?$/.test(new URL(url).hostname);

/** With the endpoint replaced, nothing goes to Google, not even the sign-in. */
function tokenUrlOf(tokenUri: string | undefined, endpoint: string | undefined): string {
  if (endpoint && (!tokenUri || isGoogles(tokenUri))) return `${withSlash(endpoint)}token`;
  return tokenUri ?? GOOGLE_TOKEN_URL;
}

export function readAccount(env: EngineAccess['env']): Account {
  const endpoint = endpointFrom(env, GOOGLE_ENDPOINT_VARIABLE);
  const path = env.GOOGLE_APPLICATION_CREDENTIALS?.trim();
  if (!path) throw usageError(`Google needs a service account's key. ${NEW_KEY}`);
  if (path.startsWith('{')) {
    throw usageError('GOOGLE_APPLICATION_CREDENTIALS holds JSON, not a path. Save the key in a file and name that.');
  }
  const fields = jsonOf(readKeyFile(path)) ?? {};
  const email = textOf(fields.client_email);
  const pem = textOf(fields.private_key);
  const tokenUri = textOf(fields.token_uri);
  if (!email || !pem) throw usageError(`${path} is not a service account's JSON key. ${NEW_KEY}`);
  const privateKey = rsaKeyOf(pem);
  if (!privateKey) throw usageError(`The private_key in ${path} is damaged. ${NEW_KEY}`);
  if (tokenUri && !isWebUrl(tokenUri)) throw usageError(`The token_uri in ${path} is not a URL. ${NEW_KEY}`);
  return { email, privateKey, tokenUrl: tokenUrlOf(tokenUri, endpoint), apiUrl: withSlash(endpoint ?? API_URL) };
}
