import { generateKeyPairSync } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readAccount } from '../../../../src/publish/engines/google/account.ts';
import { createGoogle } from '../../../../src/publish/engines/google/client.ts';
import { serveGoogle } from '../../../support/engines.js';
import { setDate } from '../../../support/nights.js';
import { accessTo, errorOf, SITE, saying } from '../access.js';

const OWN = 'https://oauth2.googleapis.com/token';

async function withKeyFile(changes) {
  const engine = await serveGoogle({ properties: [SITE] });
  writeFileSync(
    engine.keyFile,
    typeof changes === 'string' ? changes : JSON.stringify({ ...engine.account, ...changes }),
  );
  return engine;
}

test.each([
  [undefined, /needs a service account/],
  ['missing-secret.json', /no such file/],
  ['secret'.repeat(400), /cannot be read/],
  ['{"private_key":"secret"}', /not a path/],
])('credentials %# are a usage error that does not quote them', async (value, sentence) => {
  const error = await errorOf(() => createGoogle({ env: { GOOGLE_APPLICATION_CREDENTIALS: value } }));
  expect(error).toMatchObject(saying('usage', sentence));
  expect(error.message).not.toContain('secret');
});

test.each([
  ['{"private_key": secret', /not a service account/],
  ['{"installed":{"client_secret":"secret"}}', /not a service account/],
  [{ private_key: 'secret' }, /damaged/],
  [{ token_uri: 'secret' }, /not a URL/],
])('the key file %j is a usage error that does not quote it', async (changes, sentence) => {
  const { env } = await withKeyFile(changes);
  const error = await errorOf(() => createGoogle({ env }));
  expect(error).toMatchObject(saying('usage', sentence));
  expect(error.message).not.toContain('secret');
});

test.each([
  [undefined, undefined, OWN],
  [OWN, undefined, OWN],
  [undefined, 'http://api.test', 'http://api.test/token'],
  [OWN, 'http://api.test/base/', 'http://api.test/base/token'],
  ['https://accounts.google.com/o/oauth2/token', 'http://api.test', 'http://api.test/token'],
  ['http://login.test/t', 'http://api.test', 'http://login.test/t'],
])('token_uri %s and endpoint %s sign in at %s', async (named, endpoint, tokenUrl) => {
  const { env } = await withKeyFile({ token_uri: named });
  expect(readAccount({ ...env, SITETRAWL_GOOGLE_ENDPOINT: endpoint }).tokenUrl).toBe(tokenUrl);
});

test('a key that Google does not know is explained', async () => {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  const { env } = await withKeyFile({ private_key: privateKey.export({ type: 'pkcs8', format: 'pem' }) });
  await expect(createGoogle(await accessTo(env)).status(SITE)).rejects.toThrow(/not accept the key.*clock/);
});

test('concurrent calls share a token, which is renewed once when refused and again when old', async () => {
  const engine = await withKeyFile({});
  const google = createGoogle(await accessTo(engine.env));
  async function signInsAfterCalls() {
    await Promise.all(['a', 'b', 'c', 'd'].map((path) => google.inspect(SITE, SITE + path)));
    return engine.called('token').length;
  }
  expect(await signInsAfterCalls()).toBe(1);
  engine.tokens.clear();
  expect(await signInsAfterCalls()).toBe(2);
  setDate(Date.now() + 3_600_000);
  expect(await signInsAfterCalls()).toBe(3);
  expect(engine.called('sites')).toHaveLength(1);
});

test('a failed sign-in is not remembered', async () => {
  const engine = await withKeyFile({});
  const google = createGoogle(await accessTo(engine.env));
  engine.faults.token = [{ status: 200, body: '<html>' }];
  await expect(google.status(SITE)).rejects.toThrow(/sign-in gave an answer/);
  expect(await google.status(SITE)).toEqual([]);
});
