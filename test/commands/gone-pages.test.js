// What the record keeps of a page to which no link leads any more.
import { expect, test } from 'vitest';
import { linkedSite, setDate } from '../support/nights.js';
import { anchors, html } from '../support/site.js';

const EDITED_AT = '2025-03-02T02:00:00Z';

/** Dates /b by an edit, leaves it unlinked for `runs` runs, and links it again. */
async function unlinkFor(runs, options, lastRunAt) {
  const { site, crawl, lastmodOf } = await linkedSite(['/a', '/b']);
  setDate('2025-03-01T02:00:00Z');
  await crawl();
  setDate(EDITED_AT);
  site.routes['/b'] = html('A new text');
  await crawl();
  setDate('2025-03-03T02:00:00Z');
  site.routes['/'] = html(anchors('/a'));
  const removed = [];
  for (let run = 0; run < runs; run++) removed.push((await crawl(options)).removed);
  if (lastRunAt) {
    setDate(lastRunAt);
    for (let run = 0; run < 3; run++) await crawl();
  }
  site.routes['/'] = html(anchors('/a', '/b'));
  const { added } = await crawl();
  return { removed, added, lastmod: lastmodOf('/b') };
}

test('a page that is back within 400 days keeps its date, and is removed and added once', async () => {
  expect(await unlinkFor(5, {}, '2026-04-01')).toEqual({ removed: [1, 0, 0, 0, 0], added: 1, lastmod: EDITED_AT });
});

test('a page that is away for longer comes back as a new one', async () => {
  const { added, lastmod } = await unlinkFor(4, {}, '2026-05-01');
  expect(added).toBe(1);
  expect(lastmod).not.toBe(EDITED_AT);
});

test('dry runs do not count as runs that missed a page', async () => {
  expect(await unlinkFor(4, { dryRun: true })).toEqual({ removed: [1, 1, 1, 1], added: 0, lastmod: EDITED_AT });
});
