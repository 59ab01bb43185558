import { expect, test } from 'vitest';
import { flagOf } from '../../src/settings/option.ts';
import { CRAWL_OPTIONS } from '../../src/settings/options.ts';
import { environmentLayer, resolveSettings } from '../../src/settings/resolve.ts';

const flags = (values) => ({ values, nameOf: flagOf });
const variables = (env) => environmentLayer(CRAWL_OPTIONS, env);
const resolve = (...layers) => resolveSettings(CRAWL_OPTIONS, ...layers);

test('flags beat the environment, which beats the file, which beats the defaults', () => {
  const file = { values: { retries: 1, maxPages: 1, maxDepth: 1, gzip: true }, nameOf: String };
  const env = variables({ SITETRAWL_MAX_PAGES: '2', SITETRAWL_MAX_DEPTH: '2', SITETRAWL_RETRIES: '' });
  const settings = resolve(file, env, flags({ maxDepth: '0', gzip: false, maxPages: undefined }));
  expect(settings).toMatchObject({ concurrency: 8, retries: 1, maxPages: 2, maxDepth: 0, gzip: false });
});

test('a variable that repeats takes a value per line, and is named when wrong', () => {
  expect(resolve(variables({ SITETRAWL_EXCLUDE: '/a\r\n/b\n' })).exclude).toEqual(['/a', '/b']);
  expect(() => resolve(variables({ SITETRAWL_GZIP: 'maybe' }))).toThrow(
    'SITETRAWL_GZIP must be true or false, not "maybe".',
  );
});

test.each([
  ['format', 'TXT, xml', ['txt', 'xml']],
  ['maxTime', '45m', 2700],
  ['priority', '0', 0],
  ['publicUrl', 'https://Example.com/docs/', 'https://example.com/docs'],
  ['header', { 'X-Key': 'a' }, ['X-Key: a']],
])('%s reads %j', (key, input, value) => {
  expect(resolve(flags({ [key]: input }))[key]).toEqual(value);
});

test.each([
  [{ concurrency: '0' }, '--concurrency must be a whole number from 1 to 256, not "0".'],
  [{ retries: 1.5 }, '--retries must be a whole number from 0 to 10, not 1.5.'],
  [{ exclude: ['/a', 'admin'] }, /starts with \/ or \*.*not "admin"\.$/],
  [{ maxPage: 1 }, 'Did you mean maxPages?'],
  [{ constructor: 1 }, 'is not known'],
  [{ rules: [{ match: '/', priority: 2 }] }, 'rules[0].priority must be auto, or a number from 0 to 1'],
  [{ rules: [{ priority: 1 }] }, 'rules[0] needs match'],
  [{ auth: 'secret' }, /between them\.$/],
])('%j is refused', (values, message) => {
  expect(() => resolve(flags(values))).toThrow(message);
});
