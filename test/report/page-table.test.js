import { describe, expect, test } from 'vitest';
import { CHROMIUM } from '../support/browser.js';
import { dialogOf, reportOpener, shownPaths, textsOf } from './open-report.js';
import { auditOf, sampleAudit, shutOut } from './sample-audit.js';

const item = (number) => `/products/item-${String(number).padStart(7, '0')}`;

const closedDialog = (page) =>
  page.waitForFunction(() => !document.querySelector('dialog').open && !/url=/.test(location));

describe.skipIf(!CHROMIUM)('the page table of audit.html, in Chromium', () => {
  const open = reportOpener();

  test('it searches, filters and sorts', async () => {
    const page = await open(sampleAudit());
    await page.fill('#search', 'CAFE 42');
    expect(await shownPaths(page)).toEqual([item(42)]);
    await page.fill('#search', 'sofa');
    expect(await page.innerText('#search-note')).toBe('No address or title has those words.');
    await page.click('#cause-0 .to-table');
    expect(await textsOf(page, '#rows .verdict')).toEqual(Array(5).fill('Not found'));
    await page.selectOption('#filter', 'not-indexable');
    await page.dblclick('[data-column="status"] button');
    expect(await textsOf(page, '#rows td:nth-child(3)')).toEqual([...Array(5).fill('404'), ...Array(5).fill('–')]);
  });

  test('a URL is found as it was copied, and one that is hidden or was never seen is explained', async () => {
    const paths = ['/', '/lamp', '/lamp-shade', '/lamp/parts/', '/list?a=1&b=x%20y', '/чай'];
    const specs = [...paths.map((path) => ({ path })), { path: '/gone', ...shutOut('lost', 'not-found', '404') }];
    const page = await open(
      auditOf(specs, { site: 'https://xn--e1afmkfd.example', summary: { ignoredParams: ['ref'] } }),
    );
    for (const [typed, path] of [
      ['https://пример.example/lamp#reviews', '/lamp'],
      ['https://xn--e1afmkfd.example/lamp?utm_source=mail&gclid=1&ref=2', '/lamp'],
      ['http://www.ПРИМЕР.example/lamp/', '/lamp'],
      [' <https://пример.example:443/lamp/parts> ', '/lamp/parts/'],
      ['пример.example/lamp/parts/index.html', '/lamp/parts/'],
      ['https://пример.example', '/'],
      ['https://пример.example/list?b=x+y&a=1', '/list?a=1&b=x%20y'],
      ['https://пример.example/%d1%87%d0%b0%d0%b9', '/чай'],
      ['/чай#top', '/чай'],
    ]) {
      await page.fill('#search', typed);
      expect([await shownPaths(page), await page.innerText('#search-note')], typed).toEqual([[path], '']);
    }
    await page.fill('#search', '/lamp');
    expect(await shownPaths(page)).toEqual(['/lamp', '/lamp-shade', '/lamp/parts/']);

    await page.fill('#search', 'https://пример.example/list?a=2');
    expect(await page.innerText('#search-note')).toMatch(/never saw.*sitetrawl explain 'https:.*\/list\?a=2'$/s);
    expect(await shownPaths(page)).toEqual([]);
    await page.fill('#search', 'https://other.example/lamp');
    expect(await page.innerText('#search-note')).toContain('on another site');

    await page.selectOption('#filter', 'not-indexable');
    await page.fill('#search', 'https://пример.example/lamp');
    expect(await page.innerText('#search-note')).toContain('The filter “Cannot be indexed” hides 1 match');
    await page.click('#search-note button');
    expect(await shownPaths(page)).toEqual(['/lamp']);
  });

  test('the view is in the address, and outlasts a reload and a jump to another part', async () => {
    const page = await open(sampleAudit(200));
    await page.locator('#search').pressSequentially('lamp 1');
    await page.selectOption('#filter', 'indexable');
    await page.click('[data-column="links"] button');
    await page.click('#next');
    expect(new URL(page.url()).hash).toBe('#pages?search=lamp+1&show=indexable&sort=-links&page=2');
    const before = await shownPaths(page);
    await page.click('nav >> text=Findings');
    await page.reload();
    await page.waitForSelector('#rows tr');
    expect(await shownPaths(page)).toEqual(before);
    expect([await page.inputValue('#search'), await page.inputValue('#filter')]).toEqual(['lamp 1', 'indexable']);
    expect(await page.getAttribute('[data-column="links"]', 'aria-sort')).toBe('descending');
    for (let step = 0; step < 5; step++) await page.goBack();
    expect([await page.inputValue('#search'), await page.innerText('#range')]).toEqual(['', '1–25 of 200']);
  });

  test('an address from another audit shows what it can', async () => {
    const page = await open(sampleAudit(), { hash: '#pages?show=cause:99&sort=constructor&page=900&url=/sofa%' });
    expect(await page.innerText('#range')).toBe('76–100 of 100');
    expect(await page.innerText('#search-note')).toContain('not one of this audit');
    await page.waitForSelector('dialog[open] >> text=never saw');
    await page.click('#close');
    await closedDialog(page);
    expect(page.url()).toContain('audit.html#pages');
  });

  test('Back closes the dialog, and closing it leaves no step behind', async () => {
    const page = await open(sampleAudit());
    await page.selectOption('#filter', 'errors');
    await dialogOf(page, item(23));
    await page.goBack();
    await closedDialog(page);
    expect(await page.innerText('#range')).toBe('1–5 of 5');

    await dialogOf(page, item(23));
    await page.click('.linkers a');
    await expect.poll(() => page.innerText('#explanation-title')).toBe('Café lamp 2');
    await page.reload();
    await page.waitForSelector('dialog[open]');
    await page.click('#close');
    await closedDialog(page);
    await page.goBack();
    await expect.poll(() => page.innerText('#range')).toBe('1–25 of 100');
    expect(await page.isVisible('dialog')).toBe(false);
  });

  test("the keyboard opens a page's dialog, and returns to its row", async () => {
    const page = await open(sampleAudit());
    await page.locator('#rows a').nth(23).press('Enter');
    await page.waitForSelector('dialog[open]');
    expect(await page.innerText('dialog')).toMatch(/Not found.*HTTP 404.*Fix: Correct the links/s);
    expect(await textsOf(page, '.link-path li')).toEqual(['/', item(2), item(23)]);
    await page.keyboard.press('Escape');
    await closedDialog(page);
    expect(await page.innerText(':focus')).toBe(item(23));
  });

  test('Next stays in its place and shows the first new row, and a number jumps to a page', async () => {
    const page = await open(sampleAudit(10_230), { viewport: { width: 1000, height: 600 } });
    await page.locator('#rows tr').last().scrollIntoViewIfNeeded();
    const next = await page.locator('#next').boundingBox();
    async function expectTopRow(path) {
      expect((await shownPaths(page))[0]).toBe(path);
      const { y } = await page.locator('#rows tr').first().boundingBox();
      expect(y).toBeGreaterThan(next.y + next.height);
      expect(y).toBeLessThan(150);
      const now = await page.locator('#next').boundingBox();
      expect(Math.hypot(now.x - next.x, now.y - next.y)).toBeLessThanOrEqual(1);
    }
    await page.mouse.click(next.x + 5, next.y + 5);
    await expectTopRow(item(25));
    await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Shift+Tab');
    await page.keyboard.type('410\n');
    await expectTopRow(item(10_225));
  });

  test('print names the filter, and has all its rows up to a stated limit', async () => {
    const page = await open(sampleAudit(1200));
    async function printed() {
      await page.evaluate(() => {
        const read = () => [document.querySelector('#printed-view').textContent, window.rows.children.length];
        addEventListener('beforeprint', () => (window.printed = read()), { once: true });
      });
      await page.pdf({ pageRanges: '1' });
      return page.evaluate(() => window.printed);
    }
    expect(await printed()).toEqual([expect.stringContaining('the first 1,000 of 1,200 rows'), 1000]);
    await page.selectOption('#filter', 'not-indexable');
    await page.fill('#search', 'lamp');
    expect(await printed()).toEqual(['“Cannot be indexed”, matching “lamp”: 120 rows.', 120]);
    expect(await shownPaths(page)).toHaveLength(25);
    await page.emulateMedia({ media: 'print' });
    expect([await page.isVisible('#printed-view'), await page.isVisible('#next')]).toEqual([true, false]);
  });
});
