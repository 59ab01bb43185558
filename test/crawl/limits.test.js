import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { moved, numbered, serveSite } from '../support/site.js';
import { createWorkspace, until } from '../support/workspace.js';
import { crawlRoutes, linking } from './crawl-routes.js';

test('counts depth by the shortest way, even when that answers last', async () => {
  const site = await serveSite({
    '/': linking('/slow', '/a'),
    '/slow': () => until(() => site.asked('/meet') > 0).then(() => sleep(50, linking('/meet'))),
    '/a': linking('/b'),
    '/b': linking('/meet'),
    '/meet': linking('/three'),
    '/three': linking('/four'),
  });
  const work = createWorkspace();
  await work.crawl(site, { maxDepth: 3 });
  expect(work.paths()).toEqual(['/', '/a', '/b', '/meet', '/slow', '/three']);
  expect([site.asked('/meet'), site.asked('/four')]).toEqual([1, 0]);
});

test('gives the same pages under maxPages whatever the timing', async () => {
  const pathsWith = async (delayMsOf, concurrency) => {
    const tree = ({ url }) => {
      const route = url.endsWith('1') ? moved(`${url}x`) : linking(...numbered(5, url));
      return sleep(delayMsOf(Number(url.at(-1)) || 0), route);
    };
    return (await crawlRoutes({ '*': tree }, { maxPages: 17, concurrency })).paths;
  };
  const oneByOne = await pathsWith(() => 0, 1);
  expect(oneByOne).toHaveLength(17);
  expect(await pathsWith((digit) => digit * 8, 8)).toEqual(oneByOne);
  expect(await pathsWith((digit) => 40 - digit * 8, 8)).toEqual(oneByOne);
});
