import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { writeReports } from '../../src/report/write-reports.ts';
import { CHROMIUM, launchBrowser } from '../support/browser.js';
import { createWorkspace } from '../support/workspace.js';
import { sampleAudit } from './sample-audit.js';

describe.skipIf(!CHROMIUM)('audit.html in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  /** `faults` gathers script errors, breaches of the content policy, and requests. */
  async function open(data, options = {}) {
    const [path] = await writeReports(data, createWorkspace().out);
    const page = await browser.newPage({ offline: true, ...options });
    onTestFinished(() => page.close());
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => faults.push(message.text()));
    page.on('request', (request) => request.url().startsWith('file:') || faults.push(request.url()));
    await page.goto(pathToFileURL(path).href);
    if (options.javaScriptEnabled !== false) await page.waitForSelector('#rows tr');
    return { page, faults };
  }

  test('all but the table reads without scripts', async () => {
    const { page } = await open(sampleAudit(), { javaScriptEnabled: false });
    expect(await page.innerText('main')).toMatch(
      /90 can be indexed.*Allowed\s+95.*2 clicks.*Correct the links.*1 fixed.*\/products\/.*without running.*pages\.csv/s,
    );
  });

  test('the table pages, searches, filters and sorts', async () => {
    const { page, faults } = await open(sampleAudit());
    await page.click('#next');
    expect(await page.innerText('#range')).toBe('26–50 of 100');
    await page.fill('#search', 'CAFÉ 42');
    expect(await page.locator('#rows button').allInnerTexts()).toEqual(['/products/item-0000042']);
    await page.fill('#search', 'sofa');
    expect(await page.innerText('#range')).toBe('No page matches.');
    await page.click('[data-filter="cause:0"]');
    expect(await page.locator('#rows .verdict').allInnerTexts()).toEqual(Array(5).fill('Not found'));
    await page.selectOption('#filter', 'not-indexable');
    await page.dblclick('[data-column="status"] button');
    expect(await page.locator('#rows td:nth-child(3)').allInnerTexts()).toEqual([
      ...Array(5).fill('404'),
      ...Array(5).fill('–'),
    ]);
    expect(faults).toEqual([]);
  });

  test("the keyboard opens a page's explanation, and returns to its row", async () => {
    const { page } = await open(sampleAudit());
    await page.locator('#rows button').nth(23).press('Enter');
    expect(await page.innerText('dialog')).toMatch(/Not found.*HTTP 404.*Fix: Correct the links/s);
    expect(await page.locator('.link-path li').allInnerTexts()).toEqual([
      '/',
      '/products/item-0000002',
      '/products/item-0000023',
    ]);
    await page.keyboard.press('Escape');
    expect(await page.innerText(':focus')).toBe('/products/item-0000023');
  });

  test.each(['</script><img src=x>"\'<!--', 'javascript:void(0)'])('%s stays text', async (text) => {
    const { page, faults } = await open(sampleAudit(20, text));
    await page.locator('#rows tr').nth(3).click();
    expect(await page.innerText('#explanation-title')).toBe(text);
    expect(await page.innerText('.notes')).toBe(text);
    expect(await page.locator('img, a[href^="javascript"]').count()).toBe(0);
    expect(faults).toEqual([]);
  });

  test('a cause with no row offers no link to the table', async () => {
    const data = sampleAudit();
    const { page } = await open({ ...data, pages: () => [...data.pages()].filter(({ status }) => status !== 404) });
    expect(await page.isVisible('[data-filter="cause:0"]')).toBe(false);
    expect(await page.isVisible('[data-filter="cause:1"]')).toBe(true);
  });

  test('long words do not widen a phone screen', async () => {
    const { page } = await open(sampleAudit(20, 'w'.repeat(300)), { viewport: { width: 360, height: 700 } });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
