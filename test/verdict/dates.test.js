import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { BLOCK, packBlock } from '../../src/model/blocks.ts';
import { DAY, decide, doc, many, NOW, wasListed } from './facts.js';

const TONIGHT = '2025-06-10T03:00:00Z';
const OLD = '2020-01-01';
const credible = (value) => ({ value, trust: 'credible' });
const dateOf = ({ rows }, path) => [rows[path].content.lastmod, rows[path].content.dateSource];
const moved = ({ rows }) => Object.keys(rows).filter((path) => rows[path].change === 'changed');

/** Each text is "kind: words". */
const blocks = (...texts) =>
  Uint32Array.from(texts, (text) =>
    packBlock(createHash('md5').update(text).digest().readUInt32LE(), BLOCK[text.split(':')[0]]),
  );

/** A listed page whose blocks go from `before` to `after`. */
function page(before, after = before, facts = {}, history = {}) {
  const url = {
    page: doc(String(after), facts),
    previous: wasListed(String(before), { lastmod: OLD, ...history }),
  };
  if (String(before) === String(after)) return { ...url, blocks: blocks(...before) };
  return { ...url, blockChange: { before: blocks(...before), after: blocks(...after) } };
}

const EVERY_SOURCE = {
  ownDate: credible('2024-05-01'),
  headerDate: credible('2024-04-01T00:00:00Z'),
  publishedDate: credible('2024-01-01'),
};

// biome-ignore format: one case to a line
test.each([
  [{ page: doc('a', EVERY_SOURCE), claims: { modified: '2024-06-01', modifiedSource: 'wordpress' } }, '2024-06-01', 'wordpress'],
  [{ page: doc('a', EVERY_SOURCE), claims: { modified: '2024-02-01', modifiedSource: 'feed' } }, '2024-05-01', 'page'],
  [{ page: doc('a', { ...EVERY_SOURCE, ownDate: undefined }), oldEntry: { lastmod: OLD } }, '2024-04-01T00:00:00Z', 'header'],
  [{ page: doc('a', { publishedDate: credible('2019-01-01') }), oldEntry: { lastmod: OLD } }, OLD, 'old-sitemap'],
  [{ page: doc('a'), claims: { inSitemap: OLD } }, OLD, 'old-sitemap'],
  [{ page: doc('a', { publishedDate: credible('2019-01-01') }), oldEntry: { lastmod: '2999-01-01' } }, '2019-01-01', 'published'],
  [{ page: doc('a'), claims: { published: OLD } }, OLD, 'feed'],
  [{ page: doc('a'), oldEntry: { lastmod: '1970-01-01' } }, undefined, undefined],
])('a first date from %j', (url, lastmod, source) => {
  expect(dateOf(decide({ '/a': url }), '/a')).toEqual([lastmod, source]);
});

test.each([
  [9, undefined],
  [8, OLD],
])('an old sitemap with one day on %i of 10 entries gives %s', (same, expected) => {
  const urls = many(10, (path, i) => ({ page: doc(path), oldEntry: { lastmod: i < same ? OLD : `201${i}-01-01` } }));
  expect(dateOf(decide(urls), '/p0')[0]).toBe(expected);
});

test.each([
  ['two older dates of modification', 2, (i) => ({ ownDate: credible(`202${i}-01-01`) }), undefined],
  ['three older days of publication', 3, (i) => ({ publishedDate: credible(`202${i}-01-01`) }), undefined],
  ['one older date of modification', 1, () => ({ ownDate: credible(OLD) }), '2025-03-01T10:01:00Z'],
  ['one older day of publication on many', 9, () => ({ publishedDate: credible(OLD) }), '2025-03-01T10:01:00Z'],
  ['dates that agree with it', 9, () => ({ ownDate: credible('2025-03-01') }), '2025-03-01T10:01:00Z'],
])('Last-Modified beside %s', (_, count, datesOf, expected) => {
  const result = decide({
    ...many(count, (path, i) => doc(path, { headerDate: credible('2025-03-01T10:00:00Z'), ...datesOf(i) })),
    '/plain': doc('plain', { headerDate: credible('2025-03-01T10:01:00Z') }),
    '/older': doc('older', { headerDate: credible('2023-03-01T10:00:00Z') }),
  });
  expect([dateOf(result, '/plain')[0], dateOf(result, '/older')[0]]).toEqual([expected, '2023-03-01T10:00:00Z']);
});

test.each([
  ['one from before it was first seen', OLD, OLD],
  ['not the time of a later deploy', '2025-06-01T00:00:00Z', undefined],
])('a page with no date gains %s', (_, header, expected) => {
  const url = page(['line: a'], ['line: a'], { headerDate: credible(header) }, { lastmod: undefined });
  const result = decide({ '/a': url });
  expect([dateOf(result, '/a')[0], moved(result)]).toEqual([expected, []]);
});

test('a banner and a title suffix on every page move no date, and a short edit on the same night does', () => {
  const frame = (name) => [`title: ${name}`, `paragraph: sale at ${name}`];
  const urls = many(30, (path, i) =>
    page(
      [...frame('Old'), `paragraph: ${path}`, 'line: x'.concat(path)],
      [...frame('New'), `paragraph: ${path}`, i === 7 ? 'line: y' : 'line: x'.concat(path)],
    ),
  );
  const result = decide(urls);
  expect([moved(result), result.siteWideChange]).toEqual([['/p7'], { changed: 30, keptDates: 29 }]);
});

test('a paragraph that a few pages share is content, and so is a price that all share', () => {
  const shared = many(30, (path, i) =>
    i < 4 ? page(['paragraph: old'], ['paragraph: new']) : page([`paragraph: ${path}`]),
  );
  expect(moved(decide(shared))).toHaveLength(4);
  const priced = many(30, (path) => page([`paragraph: ${path}`, 'price: 9'], [`paragraph: ${path}`, 'price: 8']));
  expect(moved(decide(priced))).toHaveLength(30);
});

test('under a new theme a date moves only with the paragraphs or the stated date', () => {
  const stated = { dateSource: 'page' };
  const themed = (path, text = path, facts = { ownDate: credible(OLD) }, history = stated) =>
    page([`paragraph: ${path}`, `line: by ${path}`], [`paragraph: ${text}`, `line: Posted by ${path}`], facts, history);
  const result = decide({
    ...many(10, (path) => themed(path)),
    '/edited': themed('/edited', 'other words'),
    '/redated': themed('/redated', undefined, { ownDate: credible('2021-01-01') }),
    '/newly-states': themed(
      '/newly-states',
      undefined,
      { ownDate: credible('2021-01-01') },
      { dateSource: 'published' },
    ),
  });
  expect(moved(result)).toEqual(['/edited', '/redated']);
  expect([dateOf(result, '/edited'), dateOf(result, '/redated')]).toEqual([
    [TONIGHT, 'change-seen'],
    ['2021-01-01', 'page'],
  ]);
});

test.each(['paragraph', 'line'])('a real edit to the only %s of every page moves every date', (kind) => {
  const result = decide(many(10, (path) => page([`${kind}: old ${path}`], [`${kind}: new ${path}`])));
  expect([moved(result).length, result.siteWideChange]).toEqual([10, undefined]);
});

test('an edit to a post counts though its archives repeat it, if its stated date moved', () => {
  const post = (facts) => page(['paragraph: old'], ['paragraph: new'], facts, { dateSource: 'page' });
  const result = decide({
    ...many(20, (path) => page([`paragraph: ${path}`])),
    ...many(6, () => post(), '/tag'),
    '/post': post({ ownDate: credible('2025-06-09') }),
  });
  expect(moved(result)).toEqual(['/post']);
});

test.each([
  [7, OLD],
  [8, '2025-06-18T03:00:00Z'],
])('content that returns after %i days is dated %s', (days, expected) => {
  const { content } = decide({ '/a': page(['paragraph: good'], ['paragraph: broken']) }).rows['/a'];
  const nowMs = NOW + days * DAY;
  const back = page(['paragraph: broken'], ['paragraph: good'], { fetchedAtMs: nowMs }, content);
  expect(decide({ '/a': back }, { facts: { nowMs } }).rows['/a']).toMatchObject({
    lastmod: expected,
    change: 'changed',
  });
});

test.each([
  ['is dropped', undefined, undefined],
  ["stays when it is our clock that is behind the site's", Date.parse('2036-01-01'), '2035-01-01T00:00:00Z'],
])('a stored date in the future %s', (_, siteNowMs, expected) => {
  const url = page(['line: a'], ['line: a'], {}, { lastmod: '2035-01-01T00:00:00Z' });
  expect(dateOf(decide({ '/a': url }, { facts: { siteNowMs } }), '/a')[0]).toBe(expected);
});

test('content that was read in another way moves its date only when the page states a new one', () => {
  const reread = (facts) => page(['paragraph: all'], ['paragraph: part'], facts, { fingerprintMethod: '#main' });
  const urls = {
    '/silent': reread(),
    '/old': reread({ ownDate: credible('2021-01-01') }),
    '/new': reread({ ownDate: credible('2025-06-10') }),
  };
  expect(moved(decide(urls))).toEqual(['/new']);
});

test('a page that is read a night after the others is not redated for the banner that they have lost', () => {
  const withBanner = (path, banner) => [`paragraph: ${path}`, `paragraph: ${banner}`];
  const changing = (path) => page(withBanner(path, 'sale'), withBanner(path, 'no sale'));
  const first = decide({ ...many(9, changing), '/late': { ...page(withBanner('/late', 'sale')), wasNotDue: true } });
  const settled = many(9, (path) => page(withBanner(path, 'no sale')));
  const lastRun = first.learned;
  expect(moved(first)).toEqual([]);
  expect(moved(decide({ ...settled, '/late': changing('/late') }, { lastRun }))).toEqual([]);
  const edited = page(withBanner('/late', 'sale'), withBanner('/late, rewritten', 'no sale'));
  expect(moved(decide({ ...settled, '/late': edited }, { lastRun }))).toEqual(['/late']);
});

test("a new theme's wording of a password prompt moves no date, though an edit in the same run does", () => {
  const themed = (before, after, facts) =>
    page([`paragraph: ${before}`], [`paragraph: ${after}`, `line: by ${after}`], facts);
  const verdict = decide({
    ...many(9, (path) => themed(path, path)),
    '/protected': themed('Enter a password', 'Please enter your password', { asksForPassword: true }),
    '/edited': themed('old', 'new'),
  });
  expect(moved(verdict)).toEqual(['/edited']);
});
