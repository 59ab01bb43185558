// The first night on state that the release wrote.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { ARTICLES, ORIGIN, routesOn, serveFixtureSite } from '../store/fixtures/site.js';
import { setDate } from '../support/nights.js';
import { html } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';
import { NOINDEX } from './watched-site.js';

const FIXTURE = fileURLToPath(new URL('../store/fixtures/format-1/finished', import.meta.url));

test.each([
  [0, []],
  [3, ['noindex']],
])('with %i pages newly noindex, it raises %j', async (count, kinds) => {
  const space = createWorkspace();
  const files = readdirSync(FIXTURE, { recursive: true }).filter((file) => file.endsWith('.gz'));
  for (const file of files) space.write(file.slice(0, -3), gunzipSync(readFileSync(join(FIXTURE, file))));
  const routes = routesOn(4);
  for (const path of ARTICLES.slice(0, count)) routes[path] = { body: html('Draft', NOINDEX) };
  const site = await serveFixtureSite(routes);
  onTestFinished(site.close);
  setDate('2025-03-04T12:00:00Z');
  const { alerts } = await space.crawl(ORIGIN, { proxy: site.proxy, env: { ...space.env, ...site.env } });
  expect(alerts.map(({ kind }) => kind)).toEqual(kinds);
});
