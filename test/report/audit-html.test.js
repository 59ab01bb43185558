import { describe, expect, test } from 'vitest';
import { CHROMIUM } from '../support/browser.js';
import { numbered } from '../support/site.js';
import { dialogOf, reportOpener, shownPaths, textsOf } from './open-report.js';
import { auditOf, CAUSES, OPEN, SITE, sampleAudit, shutOut } from './sample-audit.js';

const GONE = shutOut('lost', 'not-found', 'HTTP 404', { status: 404, causes: [0] });

describe.skipIf(!CHROMIUM)('what audit.html says, in Chromium', () => {
  const open = reportOpener();

  test('all but the table reads without scripts', async () => {
    const page = await open(sampleAudit(), { javaScriptEnabled: false });
    expect(await page.innerText('main')).toMatch(
      /90 can be indexed.*Allowed\s+95.*2 links away.*Correct the links.*1 fixed.*\/products\/.*without running.*pages\.csv/s,
    );
  });

  test('a page closed to Googlebot says so, with the cause before other advice', async () => {
    const googlebot = { indexable: false, reason: 'blocked-by-robots', evidence: 'line 2: Disallow: /' };
    const page = await open(
      auditOf([
        { path: '/' },
        { path: '/a', standing: 'closed', wanted: true, engines: { googlebot, bingbot: OPEN }, causes: [1, 2] },
        { path: '/b', engines: { googlebot: OPEN, bingbot: googlebot } },
      ]),
    );
    expect(await textsOf(page, '#rows .verdict')).toEqual(['Indexable', 'Closed to Google', 'Closed to Bing']);
    expect(await textsOf(page, '#rows .good')).toEqual(['Indexable']);
    expect(await page.innerText('header')).toMatch(/cannot index 1 page that you want.*Bing cannot index 1 page/s);
    await page.selectOption('#filter', { label: 'Closed to Google (1)' });
    expect(await shownPaths(page)).toEqual(['/a']);
    expect(await dialogOf(page, '/a')).toMatch(
      /Closed to Google.*Google\s+Blocked by robots.txt\s+line 2.*Bing\s+Can index it.*Remove the line.*Publish a new/s,
    );
  });

  test('every figure comes from the standing, and no filter is offered that matches nothing', async () => {
    const unasked = shutOut('unchecked', 'blocked-by-robots', 'for sitetrawl', { status: null });
    const page = await open(
      auditOf([
        { path: '/' },
        { path: '/gone', ...GONE },
        { path: '/old', ...shutOut('variant', 'redirect', '301', { target: `${SITE}/` }) },
        ...numbered(10, '/private/').map((path) => ({ path, ...unasked })),
      ]),
    );
    const offered = await textsOf(page, '#filter option');
    expect(offered).toEqual(expect.arrayContaining(['Cannot be indexed (1)', 'Closed to sitetrawl (10)']));
    for (const label of offered) {
      await page.selectOption('#filter', { label });
      expect((await shownPaths(page)).length, label).toBe(Number(/(\d+)\)$/.exec(label)[1]));
    }
    expect(offered.join()).not.toContain('(0)');
    expect(await textsOf(page, '.funnel small')).toEqual(['−1 noindex, missing or broken', '−10 not checked']);
    expect(await textsOf(page, '#overview tr:has(.bad) th')).toEqual(['Not found']);
    await page.click('#overview .to-table');
    expect(await textsOf(page, '#rows .variant')).toEqual(['Redirects']);
  });

  test('a dialog names the linking pages with their text, and what else is known', async () => {
    const linksFrom = (count) =>
      numbered(count, '/from-').map((path) => ({ source: SITE + path, text: `See ${path}` }));
    const facts = { clicks: 1234, linkScore: 61.4, lastmod: '2026-01-31T23:30:00-05:00', dateSource: 'feed' };
    const page = await open(
      auditOf([
        { path: '/a', links: linksFrom(8), ...facts },
        { path: '/b', links: linksFrom(150), ...GONE },
        { path: '/c', similarTo: `${SITE}/a` },
        { path: '/from-7' },
      ]),
    );
    const text = await dialogOf(page, '/a');
    expect(await textsOf(page, '.linkers q')).toEqual(numbered(8, 'See /from-'));
    expect(text).toMatch(
      /61 of 100.*1,234.*31 January 2026, going by the site's feed.*8 pages link.*same content\s+\/c/s,
    );
    expect(text).not.toContain('links.csv');
    await page.keyboard.press('Escape');
    await page.waitForURL((url) => !url.hash.includes('url='));
    expect(await dialogOf(page, '/b')).toMatch(/150 pages link here.*These are 100 of them. links.csv lists them all/s);
  });

  test('URLs in other scripts are shown in letters, and keep to their own place', async () => {
    const stacked = `a${'\u0301'.repeat(60)}`;
    const causes = [{ ...CAUSES[0], evidence: `Linked from ${new URL('https://пример.example/новости/')}` }];
    const paths = ['/новости/', '/日本語/', '/אחד/שתיים', '/x\u202egpj'];
    const specs = paths.map((path) => ({ path, title: `\u202e${stacked}`, causes: [0] }));
    const page = await open(auditOf(specs, { site: 'https://xn--e1afmkfd.example', causes }));
    expect(await shownPaths(page)).toEqual(['/новости/', '/日本語/', '/אחד/שתיים', '/x%E2%80%AEgpj']);
    expect(await page.innerText('main')).toMatch(
      /of https:\/\/пример.example.*Linked from https:\/\/пример.example\/новости\//s,
    );
    expect(await page.innerText('main')).not.toMatch(/%D0|\u202e|\p{M}{5}/u);
    const lefts = await page.locator('#rows a bdi').evaluateAll((parts) => parts.map((part) => part.offsetLeft));
    expect(lefts[0]).toBeLessThan(lefts[1]);
    expect(await dialogOf(page, '/日本語/')).toContain('https://пример.example/日本語/');
  });

  test('the folder tree opens, worst first, and its rows add up', async () => {
    const specs = [
      ...['/', '/about/', '/contact'].map((path) => ({ path })),
      ...numbered(60, '/big-').flatMap((folder) => numbered(9, `${folder}/`).map((path) => ({ path }))),
      { path: '/specs/' },
      { path: '/specs/good/a' },
      ...numbered(4, '/specs/man/').map((path) => ({ path, ...GONE })),
    ];
    const page = await open(auditOf(specs));
    const rows = async () =>
      (await textsOf(page, '.folder:visible:not(.heads)')).map((text) => text.replace(/[\s–]+/g, ' ').trim());
    const top = await rows();
    expect(top.slice(0, 2)).toEqual(['The whole site 549 pages 4 errors', '/specs/ 6 pages 4 errors']);
    expect(top.slice(-2)).toEqual(['Other pages in / 3 pages', '49 more folders 441 pages']);
    await page.locator('summary.folder').first().press('Enter');
    expect((await rows()).slice(2, 5)).toEqual([
      '/specs/man/ 4 pages 4 errors',
      '/specs/good/ 1 page',
      'Other pages in /specs/ 1 page',
    ]);
    await page.click('summary.folder .error');
    expect(await shownPaths(page)).toEqual(numbered(4, '/specs/man/'));
    expect(await page.innerText('#folder')).toContain('Only in /specs/');
  });

  test('every change since the last audit is listed under a plain title, below the trend', async () => {
    const specs = numbered(130, '/p').map((path) => ({ path, ...GONE, isNew: true }));
    const fixed = numbered(700, `${SITE}/f`).map((url) => ({
      url,
      rule: 'soft-404',
      title: 'Error pages',
      evidence: '',
    }));
    const dropped = [{ url: `${SITE}/p1`, standing: 'lost', reason: 'not-found', evidence: 'HTTP 404' }];
    const summary = {
      sinceLast: { auditedAt: '2026-03-02T08:00:00Z', new: 130, fixed: 700, noLongerIndexable: 1 },
      trend: [
        { at: '2026-03-02T08:00:00Z', indexable: 1, errors: 700 },
        { at: '2026-03-09T08:00:00Z', indexable: 0, errors: 130 },
      ],
    };
    const page = await open(auditOf(specs, { fixed, dropped, summary }));
    expect(await textsOf(page, '.trend p')).toEqual([
      '0 down from 1 at the audit before',
      '130 down from 700 at the audit before',
    ]);
    expect(await textsOf(page, '.change summary > :first-child')).toEqual([
      'Not found',
      CAUSES[0].title,
      'Error pages',
    ]);
    await page.click('#new summary');
    await page.click('#new .more');
    await expect.poll(() => textsOf(page, '#new .url')).toEqual(numbered(130, '/p'));
    await page.click('#fixed summary');
    await page.click('#fixed .more');
    await page.click('#fixed >> text=Show the other 100');
    await expect.poll(() => textsOf(page, '#fixed .url')).toEqual(numbered(700, '/f'));
    await page.click('#dropped .to-table');
    expect(await shownPaths(page)).toEqual(['/p1']);
  });

  test.each(['</script><img src=x>"\'<!--', 'javascript:void(0)'])('%s stays text', async (text) => {
    const page = await open(sampleAudit(20, text));
    await page.locator('#rows .verdict').nth(3).click();
    await page.waitForSelector('dialog[open]');
    expect(await page.innerText('#explanation-title')).toBe(text);
    expect(await page.innerText('.linkers q')).toBe(text);
    expect(await page.innerText('.notes')).toBe(text);
    expect(await page.locator('img, a[href^="javascript"]').count()).toBe(0);
  });

  test('a cause with no row offers no link to the table', async () => {
    const data = sampleAudit();
    const page = await open({ ...data, pages: () => data.pages().filter(({ status }) => status !== 404) });
    expect(await page.isVisible('#cause-0 .to-table')).toBe(false);
    expect(await page.isVisible('#cause-1 .to-table')).toBe(true);
  });

  test("the address has most of a phone's width, and long words do not widen it", async () => {
    const page = await open(sampleAudit(20, 'w'.repeat(300)), { viewport: { width: 360, height: 700 } });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect((await page.locator('#rows .address').first().boundingBox()).width).toBeGreaterThan(290);
    await page.locator('#rows a').nth(3).click();
    await page.waitForSelector('dialog[open]');
    expect(await page.locator('dialog').evaluate((dialog) => dialog.scrollWidth)).toBeLessThanOrEqual(360);
  });
});
