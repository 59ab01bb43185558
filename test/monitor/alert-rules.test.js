// The rules of alerts, with no crawl and no store.
import { describe, expect, test } from 'vitest';
import { DAY_MS } from '../../src/model/limits.ts';
import { certificateAlert, certificateAlertEnd } from '../../src/monitor/alerts/certificate-rule.ts';
import { reasonToClose } from '../../src/monitor/alerts/closing-rule.ts';
import { NewCauses } from '../../src/monitor/alerts/new-causes.ts';
import { causesOf, clearedCausesOf } from '../../src/monitor/alerts/page-causes.ts';
import { alertContinuedBy, describeGroup, groupsToRaise, pageAlertEnd } from '../../src/monitor/alerts/page-rules.ts';
import { describeGrowth, grownFrom, shrunkFrom, sizeAlertEnd } from '../../src/monitor/alerts/size-rules.ts';
import { createFilters } from '../../src/url/filters.ts';
import { numbered } from '../support/site.js';
import { decide, doc, wasListed } from '../verdict/facts.js';

const ORIGIN = 'https://example.test';
const NOW_MS = Date.parse('2026-03-01T03:00:00Z');

describe("one page's causes", () => {
  const contextOf = (robots = 'read', unlisted = []) => ({
    filters: createFilters({ include: [], exclude: [], unlisted }),
    robots,
  });
  const checksOf = (url, robots) => decide({ '/a': url }, { robots }).rows['/a'].checks;
  const listed = (directives, robots) => ({
    path: '/a',
    listed: true,
    checks: checksOf(doc('a', { directives }), robots),
  });
  const leftOut = (reason) => ({
    path: '/a',
    listed: false,
    checks: reason ? [{ reason, evidence: 'the evidence' }] : [],
  });

  test('each engine has its own line or tag, and the robots.txt of a staging copy does not count', () => {
    const page = listed(
      [{ agent: 'bingbot', rule: 'noindex', source: 'the tag' }],
      'User-agent: Googlebot\nDisallow: /a',
    );
    expect([...causesOf(page, contextOf())]).toEqual([
      ['Googlebot', 'robots.txt line 2, "Disallow: /a"'],
      ['Bingbot', 'the tag'],
    ]);
    expect([...causesOf(page, contextOf('disregarded'))]).toEqual([['Bingbot', 'the tag']]);
  });

  test('a ban on another crawler, on another path or from a later date is no cause', () => {
    const directives = [{ agent: 'googlebot', rule: 'noindex', fromMs: NOW_MS, source: 'the tag' }];
    const robots = 'User-agent: GPTBot\nUser-agent: Googlebot-Image\nDisallow: /\nUser-agent: Bingbot\nDisallow: /b';
    expect(causesOf(listed(directives, robots), contextOf()).size).toBe(0);
  });

  test('a page that the crawl never reached is blocked only if robots.txt says so', () => {
    const unreached = (robots) => ({
      path: '/a',
      listed: false,
      checks: checksOf({ previous: wasListed('a') }, robots),
    });
    expect(causesOf(unreached('User-agent: *\nDisallow: /'), contextOf()).has('blocked')).toBe(true);
    expect(causesOf(unreached('User-agent: *\nDisallow: /b'), contextOf()).size).toBe(0);
  });

  test("a deleted page, and one that the user's filter leaves out, have none", () => {
    expect(causesOf(leftOut('not-found'), contextOf()).size).toBe(0);
    expect(causesOf(leftOut('noindex'), contextOf('read', ['/a'])).size).toBe(0);
  });

  test.each([
    [undefined, ['noindex', 'Googlebot']],
    ['not-found', ['noindex', 'Googlebot']],
    ['noindex', []],
    ['not-checked', []],
    ['blocked-by-robots', []],
  ])('under the verdict %s, the causes that are seen to have gone are %j', (reason, cleared) => {
    const page = { ...leftOut(reason), knownCauses: ['noindex', 'Googlebot'] };
    expect(clearedCausesOf(page, contextOf())).toEqual(cleared);
  });

  test('a robots.txt that could not be read lifts no ban', () => {
    expect(clearedCausesOf({ ...leftOut(), knownCauses: ['Googlebot'] }, contextOf('unreadable'))).toEqual([]);
  });
});

describe('alerts on pages', () => {
  function groupsOf(counts, includesSeed = false) {
    const newCauses = new NewCauses();
    for (const [cause, count] of Object.entries(counts)) {
      for (let page = 0; page < count; page++) newCauses.addPage(new Map([[cause, `cause ${page}`]]), includesSeed);
    }
    return newCauses.groups();
  }
  const kindsRaised = (...args) => groupsToRaise(...args).map(({ kind }) => kind);

  test.each([
    [{ noindex: 2 }, 30, []],
    [{ noindex: 3 }, 30, ['noindex']],
    [{ blocked: 9 }, 1000, []],
    [{ blocked: 10 }, 1000, ['blocked']],
    [{ noindex: 2, 'non-canonical': 1 }, 30, ['noindex', 'non-canonical']],
    [{ noindex: 20, 'non-canonical': 1 }, 30, ['noindex']],
    [{ Bingbot: 1 }, 1000, ['shut-out']],
  ])('%j of %i listed pages raise %j', (counts, listed, kinds) => {
    expect(kindsRaised(groupsOf(counts), listed, false)).toEqual(kinds);
  });

  test('the seed is enough, and on a first look only a ban on the seed counts', () => {
    expect(kindsRaised(groupsOf({ noindex: 1 }, true), 1000, false)).toEqual(['noindex']);
    expect(kindsRaised(groupsOf({ Googlebot: 50 }), 0, true)).toEqual([]);
    expect(kindsRaised(groupsOf({ Googlebot: 1 }, true), 0, true)).toEqual(['shut-out']);
  });

  test('a later batch continues an alert by its stored causes, also those that its message leaves out', () => {
    const [group] = groupsOf({ noindex: 5 });
    const alert = { kind: 'noindex', raisedRun: 2, message: describeGroup(group), causes: [...group.evidence.keys()] };
    expect(alertContinuedBy(group, [alert], 1)).toBe(alert);
    expect(alertContinuedBy(groupsOf({ noindex: 6 })[0], [alert], 1)).toBeUndefined();
  });

  test('a message names three causes of any number', () => {
    const [group] = groupsOf({ 'non-canonical': 5000 });
    expect(describeGroup(group)).toBe(
      '5,000 listed pages turned non-canonical: cause 0; cause 1; cause 10; and others',
    );
  });

  test.each([
    [4, 0, false, 'The 4 pages are no longer noindex.'],
    [4, 1, false, 'Only 1 of the 4 pages is still noindex.'],
    [4, 2, false, undefined],
    [1, 1, false, undefined],
    [1000, 10, false, undefined],
    [1000, 1, true, undefined],
  ])('of %i pages, with %i left (seed: %s), the end is %j', (size, count, includesSeed, end) => {
    expect(pageAlertEnd({ kind: 'noindex', size }, { count, includesSeed })).toBe(end);
  });
});

describe("the sitemap's size", () => {
  const sizesOf = (...pairs) =>
    pairs.map(([daysAgo, listed], run) => ({ run, atMs: NOW_MS - daysAgo * DAY_MS, listed }));

  test.each([
    [
      [
        [89, 200],
        [1, 160],
      ],
      150,
      200,
    ],
    [
      [
        [29, 200],
        [1, 160],
      ],
      151,
      undefined,
    ],
    [
      [
        [91, 200],
        [1, 160],
      ],
      150,
      undefined,
    ],
    [[[45, 200]], 150, 200],
    [[[1, 8]], 5, undefined],
    [[], 5, undefined],
  ])('after %j, %i has shrunk from %s', (pairs, listed, high) => {
    expect(shrunkFrom(sizesOf(...pairs), listed, NOW_MS)?.listed).toBe(high);
  });

  test.each([
    [[[1, 100]], 300, 100],
    [[[1, 100]], 299, undefined],
    [[[1, 3]], 12, undefined],
    [
      [
        [5, 300],
        [1, 20],
      ],
      310,
      undefined,
    ],
    [[], 5000, undefined],
  ])('after %j, %i has grown from %s', (pairs, listed, last) => {
    expect(grownFrom(sizesOf(...pairs), listed, NOW_MS)?.listed).toBe(last);
  });

  test('a growth names where the new URLs are, if they have a place in common', () => {
    expect(describeGrowth({ listed: 10 }, 50, numbered(40, '/shop?colour='))).toContain(
      '40 of the new URLs start with /shop?colour=',
    );
    expect(describeGrowth({ listed: 10 }, 50, numbered(40, '/p'))).not.toContain('start with');
  });

  test('a shrink does not end at the size at which it starts', () => {
    expect(sizeAlertEnd({ kind: 'shrink', size: 200 }, 151)).toBeUndefined();
    expect(sizeAlertEnd({ kind: 'shrink', size: 200 }, 170)).toContain('back at 170 URLs');
  });
});

test('a certificate raises an alert from 14 days before its end, and only a renewal ends that', () => {
  const inDays = (days) => NOW_MS + days * DAY_MS;
  expect(certificateAlert(ORIGIN, inDays(14.1), NOW_MS)).toBeUndefined();
  expect(certificateAlert(ORIGIN, undefined, NOW_MS)).toBeUndefined();
  expect(certificateAlert(ORIGIN, inDays(14), NOW_MS).message).toContain('example.test ends on 2026-03-15, in 14 days');
  expect(certificateAlert(ORIGIN, inDays(-1), NOW_MS).message).toContain('ended on 2026-02-28');
  expect(certificateAlertEnd(ORIGIN, undefined, NOW_MS)).toBeUndefined();
  expect(certificateAlertEnd(ORIGIN, inDays(90), NOW_MS)).toContain('renewed');
});

test.each([
  ['noindex', 29, false, {}, false],
  ['noindex', 30, false, {}, true],
  ['noindex', 30, true, {}, false],
  ['certificate', 30, false, { isNewlyForced: true }, false],
  ['noindex', 1, true, { isNewlyForced: true }, true],
  ['shut-out', 1, false, { isNewlyForced: true }, false],
  ['shrink', 1, false, { hasNewScope: true }, true],
  ['noindex', 1, false, { hasNewScope: true }, false],
  ['certificate', 1, false, { ignoredKinds: ['certificate'] }, true],
])('a %s alert of %i days (seed: %s) under %j is closed: %s', (kind, days, includesSeed, choices, isClosed) => {
  const closing = { nowMs: NOW_MS, ignoredKinds: [], ...choices };
  expect(reasonToClose({ kind, raisedMs: NOW_MS - days * DAY_MS }, includesSeed, closing) !== undefined).toBe(isClosed);
});
