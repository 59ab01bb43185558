import { expect, test } from 'vitest';
import { html } from '../support/site.js';
import { NOINDEX, PAGES, watchedSite } from './watched-site.js';

test('history shows each run with its changes and alerts, and makes no request', async () => {
  const { site, space, night, addToHeads } = await watchedSite();
  const history = (...flags) => space.run('history', site.origin, '--state', space.state, ...flags);
  expect(await history()).toMatchObject({ code: 1, stderr: expect.stringContaining('No run of') });
  await night();
  addToHeads(['/p1'], NOINDEX);
  await night();
  addToHeads(PAGES.slice(10), NOINDEX);
  await night();
  await night({ out: space.write('a-file', '') });
  site.requests.length = 0;

  expect(JSON.parse((await history('--json')).stdout)).toMatchObject({
    site: site.origin,
    runs: [
      { exitCode: 0, listed: 31, added: 31, changed: 0, removed: 0 },
      { exitCode: 0, listed: 30, removed: 1, changes: { removed: [{ url: `${site.origin}/p1`, reason: 'noindex' }] } },
      { exitCode: 3, outcome: 'held-back', alerts: [{ kind: 'noindex' }] },
      { exitCode: 1, outcome: 'failed', message: expect.stringContaining('a-file') },
    ],
  });
  expect((await history('--last', '3')).stdout).toMatch(
    /last 3 of 4 runs.*ok +30 +1 removed\n +removed \/p1 +noindex: <meta.*held back.*alert +20 listed pages.*failed/s,
  );
  expect(site.requests).toEqual([]);
});

test('history works while a run holds the lock', async () => {
  const { site, space, night } = await watchedSite();
  await night();
  let during;
  site.routes['/p1'] = async () => {
    during = await space.run('history', site.origin, '--state', space.state, '--json');
    return html('Edited');
  };
  await night();
  expect(JSON.parse(during.stdout).runs).toMatchObject([{ listed: 31 }]);
});
