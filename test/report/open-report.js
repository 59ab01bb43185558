// Opens audit.html in one Chromium for each test file.
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { writeReports } from '../../src/report/write-reports.ts';
import { launchBrowser } from '../support/browser.js';
import { createWorkspace } from '../support/workspace.js';

/**
 * Gives a function that opens the report of an audit, or the file at a path. A test fails on any script error,
 * breach of the content policy or request.
 */
export function reportOpener() {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  return async (audit, { hash = '', ...options } = {}) => {
    const [path] = typeof audit === 'string' ? [audit] : await writeReports(audit, createWorkspace().out);
    const page = await browser.newPage({ offline: true, ...options });
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => faults.push(message.text()));
    page.on('request', (request) => request.url().startsWith('file:') || faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(pathToFileURL(path).href + hash);
    if (options.javaScriptEnabled !== false) await page.waitForSelector('#page-browser');
    return page;
  };
}

export const textsOf = (page, selector) => page.locator(selector).allInnerTexts();

export const shownPaths = (page) => textsOf(page, '#rows a');

/** Opens the dialog of the row with this path, and gives its text. */
export async function dialogOf(page, path) {
  await page.locator('#rows').getByText(path, { exact: true }).click();
  await page.waitForSelector('dialog[open]');
  return page.innerText('dialog');
}
