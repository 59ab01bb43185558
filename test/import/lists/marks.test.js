import { expect, test } from 'vitest';
import { createWorkspace } from '../../support/workspace.js';

const SITE = 'https://example.com';

async function build(content, ...flags) {
  const space = createWorkspace();
  return { ...space, ...(await space.run('build', space.write('list', content), '--out', 'out', ...flags)) };
}

/** The URL of each row is its number. */
const table = (header, rows) => `${header}\n${rows.map((row, number) => `${SITE}/${number},${row}\n`).join('')}`;

test.each([
  [
    'Address,Indexability,Status Code,Status',
    ['Indexable,200,OK', 'Non-Indexable,301,Moved', 'Non-Indexable,0,Timeout', 'Non-Indexable,200,OK'],
    ['/0'],
    [1, 1, 1],
  ],
  [
    'URL,HTTP status code,Is indexable page',
    ['200.0,TRUE', '503.0,false', '200,false', '304,', ','],
    ['/0', '/3', '/4'],
    [0, 1, 1],
  ],
  ['url,status', ['200 OK', '404 Not Found', '302 Found'], ['/0'], [1, 1, 0]],
  [
    'Adresse,Status-Code,Indexierbarkeit',
    ['200,Indexierbar', '301,Nicht indexierbar', '200,Nicht indexierbar'],
    ['/0'],
    [1, 0, 1],
  ],
  ['Adresse,Code HTTP,Indexabilité', ['200,Indexable', '404,Non indexable', '200,Non indexable'], ['/0'], [0, 1, 1]],
  ['Dirección,Código de respuesta,Indexabilidad', ['200,Indexable', '404,', '200,No indexable'], ['/0'], [0, 1, 1]],
  ['Address,Status-Code', ['200', '12007'], ['/0'], [0, 1, 0]],
  ['url,Meta Robots 1', ['"index, max-image-preview:none"', '"follow, noindex"'], ['/0'], [0, 0, 1]],
  ['Page URL,HTTP Status Code,Blocked from crawling', ['200,0', '200,1', '200,Yes', '200,'], ['/0', '/3'], [0, 0, 2]],
  ['Page URL,Status', ['Healthy', 'Blocked', 'Have issues'], ['/0', '/2'], [0, 0, 1]],
  ['Page URL,HTTP Status Code', ['200', 'Blocked'], ['/0'], [0, 0, 1]],
  [
    'Page URL,Blocked internal resources in robots.txt,Blocked AI Search bots',
    ['3,GPTBot', '1,1'],
    ['/0', '/1'],
    [0, 0, 0],
  ],
  [
    'Address,Content Type',
    ['text/html; charset=UTF-8', 'IMAGE/PNG', 'text/css', 'application/pdf', ''],
    ['/0', '/3', '/4'],
    [0, 0, 0, 2],
  ],
  ['url,Content type', ['Article', 'Basic page', 'Audio/Video'], ['/0', '/1', '/2'], [0, 0, 0]],
  // A shop's own columns are no marks.
  ['url,status,code', ['0,404', '1,301', 'draft,500'], ['/0', '/1', '/2'], [0, 0, 0]],
])(
  'under %s, the rows %j list %j',
  async (header, rows, expected, [redirected, broken, notIndexable, notPages = 0]) => {
    const { stdout, paths } = await build(table(header, rows), '--json');
    expect(paths()).toEqual(expected);
    expect(JSON.parse(stdout).skipped).toEqual({ redirected, broken, notIndexable, notPages });
  },
);

test('a redirect from another scheme is no second site, and the summary counts what was skipped', async () => {
  const { stdout } = await build(`Address,Status Code\nhttp://example.com/,301\n${SITE}/,200\n${SITE}/a,404\n`);
  expect(stdout).toContain('Skipped 2 rows for what the file says: 1 redirected and 1 broken');
  expect(stdout).toContain(`line 4: skipped "${SITE}/a" as broken: "Status Code" is "404"`);
});

test('an incomplete video or news block is dropped with a note, and its page is listed', async () => {
  const whole = `<v:thumbnail_loc>${SITE}/t</v:thumbnail_loc><v:title>T</v:title><v:description>D</v:description><v:content_loc>${SITE}/v</v:content_loc>`;
  const { stdout, read } = await build(
    `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:v="http://www.google.com/schemas/sitemap-video/1.1" xmlns:n="http://www.google.com/schemas/sitemap-news/0.9">
    <url><loc>${SITE}/a</loc><v:video>${whole}</v:video><v:video><v:title>T</v:title></v:video></url>
    <url><loc>${SITE}/b</loc><n:news><n:title>T</n:title></n:news></url></urlset>`,
    '--json',
  );
  expect(JSON.parse(stdout)).toMatchObject({
    listed: 2,
    notes: [
      expect.stringMatching(/line 2: .*video block of .*\/a".*player_loc$/),
      expect.stringMatching(/line 3: .*news block/),
    ],
  });
  expect(read('sitemap.xml').match(/<video:video>/g)).toHaveLength(1);
});

test('the old URLs of a table of redirects are not listed', async () => {
  const { code, stderr } = await build('Redirect from,Redirect to\n/old,/new\n', '--public-url', SITE);
  expect([code, stderr]).toEqual([2, expect.stringContaining('skipped "/old" as redirected')]);
});
