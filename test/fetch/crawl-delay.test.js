import { expect, test } from 'vitest';
import { obeyCrawlDelay } from '../../src/fetch/crawl-delay.ts';
import { parseRobots } from '../../src/robots/rules.ts';
import { anchors, html, pagesAt, plain, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

test.each([
  [10, undefined, 'Every 1,000 pages will take 2 h 47 min.'],
  [10, 240, 'The 240 URLs of the last run will take about 40 min.'],
  [2, 9, 'The 9 URLs of the last run will take about 18 s.'],
  [90, undefined, 'waits 30 s at most. Every 1,000 pages will take 8 h 20 min.'],
])('Crawl-delay: %d with %s pages names its cost and the way out', (seconds, pages, cost) => {
  const said = [];
  const say = (message) => said.push(message);
  const robots = parseRobots(`User-agent: *\nCrawl-delay: ${seconds}`, 'https://example.com/robots.txt');
  obeyCrawlDelay(robots, { minGapMs: 0, pause() {} }, { notice: say, warn: say }, pages);
  expect(said).toEqual([expect.stringContaining(`${cost} If the site is yours, add --ignore-crawl-delay.`)]);
});

test('--ignore-crawl-delay keeps the Disallow lines', async () => {
  const site = await serveSite({
    '/robots.txt': plain('User-agent: *\nCrawl-delay: 30\nDisallow: /private'),
    '/': html(anchors('/a', '/private')),
    ...pagesAt('/a', '/private'),
  });
  const space = createWorkspace();
  const run = await space.run('crawl', site.origin, '--ignore-crawl-delay', '--out', space.out, '--quiet');
  expect(run).toMatchObject({ code: 0, stderr: '' });
  expect(space.paths()).toEqual(['/', '/a']);
  expect(site.asked('/private')).toBe(0);
});
