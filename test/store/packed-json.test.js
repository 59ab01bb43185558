import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { CONTENT, PAGE, packContent, packPage, unpackContent, unpackPage } from '../../src/store/packed-json.ts';
import { MIGRATIONS } from '../../src/store/schema.ts';

const BARE = { kind: 'document', type: 'html', fetchedAtMs: 1_700_000_000_000, fingerprint: 'f', bodyHash: 'fb' };
const FULL = {
  ...BARE,
  type: 'pdf',
  title: '"Quotes", [brackets] and é',
  validators: { etag: 'W/"1"', signals: 'noindex' },
  headerDate: { value: '2024-03-05T06:30:00Z', trust: 'recent' },
  endsProperly: true,
  textBytes: 0,
  headingHash: 0,
  directives: [{ agent: '*', rule: 'noindex', source: 'a header' }],
  details: { title: '', heading: '', textBytes: 0, bytes: 9, resources: [] },
};
const PAGES = [BARE, FULL, { kind: 'redirect', status: 301, location: 'https://example.test/' }];
const HISTORY = {
  firstSeenMs: 1,
  fingerprint: 'f',
  lastmod: '2024-03-05',
  dateSource: 'header',
  endsProperly: true,
  changesMs: [2, 3],
  uncheckedSinceMs: 4,
};
const HISTORIES = [{ firstSeenMs: 0 }, HISTORY];

/** What a query finds in `json` at each of `paths`. */
function fieldsIn(json, paths) {
  const columns = Object.entries(paths).map(([name, path]) => `?1 -> ${path} AS ${name}`);
  const db = new DatabaseSync(':memory:');
  const row = db.prepare(`SELECT ${columns}`).get(json);
  db.close();
  return Object.fromEntries(Object.entries(row).map(([name, value]) => [name, JSON.parse(value)]));
}

test('pages and histories come back as they were stored', () => {
  expect(PAGES.map(packPage).map(unpackPage)).toEqual(PAGES);
  expect(HISTORIES.map(packContent).map(unpackContent)).toStrictEqual(HISTORIES);
});

test('queries find each field at its path', () => {
  expect(fieldsIn(packPage(FULL), PAGE)).toEqual({
    fetchedAtMs: FULL.fetchedAtMs,
    fingerprint: 'f',
    bodyHash: 'fb',
    validators: ['W/"1"', null, 'noindex'],
    headerDateTrust: 'recent',
    details: FULL.details,
    directives: FULL.directives,
  });
  expect(fieldsIn(packContent(HISTORY), CONTENT)).toEqual({
    fingerprint: 'f',
    lastmod: '2024-03-05',
    dateSource: 'header',
    lastChangeMs: 3,
    uncheckedSinceMs: 4,
  });
});

test('the upgrade from format 1 keeps every field', () => {
  const db = new DatabaseSync(':memory:');
  db.exec(MIGRATIONS[0]);
  for (const page of PAGES) db.prepare("INSERT INTO pages VALUES (NULL, ?, '', '', x'')").run(JSON.stringify(page));
  const addHistory = db.prepare('INSERT INTO history (inbound, missed_runs, content) VALUES (0, 0, ?)');
  for (const content of HISTORIES) addHistory.run(JSON.stringify(content));
  db.exec(MIGRATIONS[1]);
  const pages = db.prepare('SELECT page FROM pages').all();
  const verdicts = db.prepare('SELECT content FROM verdicts').all();
  db.close();
  expect(pages.map(({ page }) => unpackPage(page))).toEqual(PAGES);
  expect(verdicts.map(({ content }) => unpackContent(content))).toEqual(HISTORIES);
});
