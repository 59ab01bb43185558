import { expect, test } from 'vitest';
import { serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

test.each([401, 403, 404, 410])('a %d on robots.txt allows everything', async (status) => {
  const site = await serveSite({ '/robots.txt': { status }, '/': {} });
  expect((await createWorkspace().crawl(site)).listed).toBe(1);
});

test.each([400, 406, 408, 421, 429, 430, 451])('a %d on robots.txt allows nothing', async (status) => {
  const site = await serveSite({ '/robots.txt': { status }, '/': {} });
  await expect(createWorkspace().crawl(site)).rejects.toThrow(`HTTP ${status}. Without it, no page may be crawled.`);
  expect(site.asked('/')).toBe(0);
});
