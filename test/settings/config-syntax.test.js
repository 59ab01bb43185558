import { expect, test } from 'vitest';
import { loadConfig } from '../../src/settings/config.ts';
import { createWorkspace } from '../support/workspace.js';

const load = (name, content) => loadConfig(createWorkspace().write(name, content), {}, []);
const inSite = (line) => `sites:\n  - url: example.com\n    ${line}\n`;

test.each([
  ...['*hunter2', '&hunter2', '!hunter2', '!hunter2!x', '!<hunter2', '|hunter2', '>hunter2', '@hunter2', '%hunter2']
    .concat('"a\\Uhunter2x"', '"hunter2', '"a"hunter2', 'a: hunter2', '{hunter2}', '[hunter2', ']hunter2')
    .map((value) => ['c.yaml', inSite(`auth: ${value}`)]),
  ['c.yaml', inSite('auth:me:hunter2')],
  ['c.yaml', inSite('retries: 3\n      auth:me:hunter2')],
  ['c.yaml', 'sites: [{url: example.com, auth: me:a,hunter2}]'],
  ['c.yaml', 'sites: [{url: example.com, auth:hunter2}]'],
  ['c.json', '{"sites": [{"url": "example.com", "auth" "me:hunter2"}]}'],
  ['c.json', '{"sites": [{"url": "example.com", "auth", "hunter2"}]}'],
  ['c.json', '{"sites": [{"url": "example.com", "auth": "me:a"hunter2"}]}'],
])('%s with %j is refused by its line, and not quoted', (name, content) => {
  expect(() => load(name, content)).toThrow(/^(?!.*hunter2).*, line \d+: /s);
});

test('anchors, merges, empty values and a quoted secret are no slips', () => {
  const content = `defaults: &all\n  retries: 1\n  rate:\nsites:\n  - <<: *all\n    url: example.com\n    auth: "*a:b"\n`;
  expect(load('c.yaml', content).sites[0].settings).toMatchObject({ retries: 1, auth: '*a:b' });
});
