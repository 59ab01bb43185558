import { expect, test } from 'vitest';
import { built, filesAt, home, PUBLIC } from '../support/built-folder.js';

const RULES = ['/good /new/', '/lazy /', '/de/alt /de/', '/golang /go/', '/home /', '/soon /new/ 302', '/far /good'];

function migration(publicUrl = PUBLIC) {
  const pages = filesAt('new/index.html', 'de/index.html', 'go/index.html', 'shop/blue-wool-hat/index.html');
  const site = built({ 'index.html': home(), _redirects: RULES.join('\n'), ...pages }, publicUrl);
  const explain = (list, ...flags) =>
    site.space.run(
      'explain',
      './dist',
      '--public-url',
      publicUrl,
      '--list',
      site.space.write('list', list),
      '--out',
      'out',
      '--state',
      'state',
      ...flags,
    );
  return { ...site, explain };
}

test('redirects to the home page, temporary ones and chains are counted apart', async () => {
  const { space, explain } = migration();
  const list = RULES.map((rule) => rule.split(' ')[0]).join('\n');
  const { results } = JSON.parse((await explain(list, '--json')).stdout);
  expect(results.map(({ redirectIssues }) => redirectIssues.join())).toEqual([
    '',
    'home-page',
    'home-page',
    '',
    '',
    'temporary',
    'chain',
  ]);
  const { code, stdout } = await explain(list);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /7 URLs, with 5 ending[\s\S]*2 {2}redirect to the home page[\s\S]*1 {2}redirect only temp[\s\S]*1 {2}redirect more/,
  );
  expect(space.read('explain.csv')).toMatch(/\/lazy,.*,home-page\r\n/);
});

test.each([
  ['/good', 'warning', 0],
  ['http://www.example.test/good', 'warning', 0],
  ['/soon', 'error', 0],
  ['/soon', 'warning', 4],
  ['/lazy', 'error', 4],
  ['/gone', 'error', 4],
])('%s with --fail-on %s exits %i', async (url, level, code) => {
  expect(await migration().explain(url, '--fail-on', level)).toMatchObject({ code });
});

test('a folder below a path has its own home page, and suggests from its own state', async () => {
  const { explain, crawl } = migration(`${PUBLIC}/docs`);
  await crawl();
  const { results } = JSON.parse((await explain('/docs/lazy\n/docs/products/blue-wool-hat.html', '--json')).stdout);
  expect(results).toMatchObject([
    { redirectIssues: ['home-page'] },
    { suggestion: `${PUBLIC}/docs/shop/blue-wool-hat/` },
  ]);
});

test.each([
  'Redirect from,Redirect to\n/good,/new/\n/soon,/new/',
  'ID;New URL;Old URL\r\n1;/new/;/good\r\n2;/new/;/soon',
  'source,target,code\n/good,/new/,301\n/soon,/new/,302',
])('a table of redirects is read by its old URLs: %j', async (table) => {
  const { results } = JSON.parse((await migration().explain(table, '--json')).stdout);
  expect(results.map(({ url }) => url)).toEqual([`${PUBLIC}/good`, `${PUBLIC}/soon`]);
});
