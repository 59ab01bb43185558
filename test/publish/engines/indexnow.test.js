import { expect, test } from 'vitest';
import {
  INDEXNOW_BATCH,
  indexNowKeyFrom,
  newIndexNowKey,
  sendToIndexNow,
} from '../../../src/publish/engines/indexnow.ts';
import { serveIndexNow } from '../../support/engines.js';
import { numbered } from '../../support/site.js';
import { accessTo, errorOf, promptly, SITE, saying } from './access.js';

const key = '0123456789abcdef';
const batch = { key, keyUrl: `${SITE}${key}.txt`, urls: [SITE] };
const send = async (engine, more) => sendToIndexNow(await accessTo(engine.env), { ...batch, ...more });

test('a new key is hexadecimal and new', () => {
  expect(newIndexNowKey()).toMatch(/^[a-f\d]{32}$/);
  expect(newIndexNowKey()).not.toBe(newIndexNowKey());
});

test.each([
  [undefined, undefined],
  ['', undefined],
  ['My-Key-1\n', 'My-Key-1'],
])('the key %j is read as %j', (given, read) => {
  expect(indexNowKeyFrom({ SITETRAWL_INDEXNOW_KEY: given })).toBe(read);
});

test.each(['seven77', '../../elsewhere', 'a'.repeat(129)])('the key %s is refused unquoted', async (given) => {
  const error = await errorOf(() => indexNowKeyFrom({ SITETRAWL_INDEXNOW_KEY: given }));
  expect(error).toMatchObject(saying('usage', /8 to 128/));
  expect(error.message).not.toContain(given);
});

test('a malformed endpoint is refused', () => {
  expect(() => indexNowKeyFrom({ SITETRAWL_INDEXNOW_ENDPOINT: 'example.com' })).toThrow(/ENDPOINT is not an http/);
});

test('a full batch is one POST, and an empty one is none', async () => {
  const engine = await serveIndexNow();
  const urls = numbered(INDEXNOW_BATCH, SITE);
  await send(engine, { urls });
  await send(engine, { urls: [] });
  expect(engine.calls.map(({ body }) => body)).toEqual([{ host: 'www.example.com', key, urlList: urls }]);
});

test('a key file below the root is named', async () => {
  const engine = await serveIndexNow();
  const keyUrl = `${SITE}docs/${key}.txt`;
  await send(engine, { keyUrl, urls: [`${SITE}docs/a`] });
  expect(engine.calls[0].body.keyLocation).toBe(keyUrl);
});

test('a 429 is retried, and a 202 is enough', async () => {
  const engine = await serveIndexNow();
  engine.faults.submit = [promptly({ status: 429 }), { status: 202 }];
  await send(engine);
  expect(engine.calls).toHaveLength(2);
});

test.each([
  [400, { message: `Bad ${key.toUpperCase()}` }, /malformed \(Bad \*\*\*\)/],
  [403, '', /did not find the key/],
  [403, { errorCode: 'SiteVerificationNotCompleted' }, /still checking/],
  [403, { errorCode: 'UserForbiddedToAccessSite' }, /refuses this key/],
  [422, '', /covers only URLs under/],
  [429, '', /too many requests/],
  [503, '<html>', /fault of its own/],
  [301, 'null', /cannot use \(HTTP 301\)/],
])('HTTP %i with %j is explained without the key', async (status, body, sentence) => {
  const engine = await serveIndexNow();
  engine.faults.submit = promptly({ status, body });
  const error = await errorOf(() => send(engine));
  expect(error).toMatchObject(saying('failed', sentence));
  expect(error.message.toLowerCase()).not.toContain(key);
});

test('a network fault is explained without the key', async () => {
  const call = async () => ({ kind: 'failure', message: `lost ${key}`, retryable: false });
  await expect(sendToIndexNow({ env: {}, call }, batch)).rejects.toThrow('IndexNow could not be reached: lost ***.');
});
