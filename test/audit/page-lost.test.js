import { expect, test } from 'vitest';
import { built, canonical, filesAt, home, PUBLIC } from '../support/built-folder.js';
import { article } from '../support/prose.js';
import { numbered } from '../support/site.js';
import { NOINDEX } from './sites.js';

const names = numbered(6, 'post-');
const blog = (folder = 'news', head = () => '') => ({
  'index.html': home('/about/', ...names.map((name) => `/${folder}/${name}/`)),
  ...filesAt('about/index.html'),
  ...Object.fromEntries(names.map((name) => [`${folder}/${name}/index.html`, article(name, '', head(name))])),
});

async function release(files, options, edit = (saved) => saved) {
  const site = built(blog());
  await site.audit();
  const baseline = site.space.write('baseline.json', JSON.stringify(edit(JSON.parse(site.space.read('audit.json')))));
  site.rebuild(files);
  const result = await site.audit({ baseline, ...options });
  return { ...site, result, lost: result.findings.filter(({ rule }) => rule === 'page-lost') };
}

const renamed = (rules) => ({ ...blog('articles'), _redirects: rules });

test.each([
  ['turn noindex', blog('news', () => NOINDEX), 'marked noindex: <meta'],
  [
    'name localhost as canonical',
    blog('news', (name) => canonical(`http://localhost:3000/news/${name}/`)),
    'localhost:3000',
  ],
  ['name the home page as canonical', blog('news', () => canonical(`${PUBLIC}/`)), 'is the home page'],
  ['are disallowed', { ...blog(), 'robots.txt': 'User-agent: *\nDisallow: /news/' }, 'robots.txt line 2'],
  ['move with no redirect, and lose their links', blog('articles'), 'missing: HTTP 404'],
  ['redirect to the home page', renamed('/news/* /'), 'is the home page'],
  ['redirect to one page', renamed('/news/* /about/'), 'one page for 6 former ones'],
  ['redirect to nothing', renamed('/news/* /blog/:splat'), 'is missing: HTTP 404'],
  ['redirect in a loop', renamed('/news/* /x/:splat\n/x/* /news/:splat'), 'is a redirect'],
  ['redirect to a private address', renamed('/news/* http://localhost:3000/:splat'), 'localhost:3000'],
])('pages that %s are lost', async (_, files, evidence) => {
  const { lost } = await release(files);
  expect(lost).toEqual(
    names.map((name) =>
      expect.objectContaining({
        url: `${PUBLIC}/news/${name}/`,
        severity: 'error',
        isNew: true,
        evidence: expect.stringContaining(evidence),
      }),
    ),
  );
});

test.each([
  ['stay', blog()],
  ['only lose their links', { ...blog(), 'index.html': home() }],
  ['each redirect to their new address', renamed('/news/* /articles/:splat')],
  ['are merged in pairs', renamed('/news/post-0/ /articles/post-1/\n/news/* /articles/:splat')],
  ['move to another site', renamed('/news/* https://news.test/:splat')],
  ['are not asked for', blog('articles'), { exclude: ['/news/'] }],
  ['are accepted as lost', blog('articles'), { ignore: ['page-lost:/news/'] }],
])('pages that %s raise nothing', async (_, files, options) => {
  expect((await release(files, options)).lost).toEqual([]);
});

test('the gate exits 4 until a fresh baseline accepts the loss', async () => {
  const { space } = await release(blog('articles'));
  const gate = () =>
    space.run(
      'audit',
      './dist',
      '--public-url',
      PUBLIC,
      '--out',
      'out',
      '--baseline',
      'baseline.json',
      '--fail-on-new',
      'error',
    );
  expect((await gate()).code).toBe(4);
  space.write('baseline.json', space.read('audit.json'));
  expect((await gate()).code).toBe(0);
});

test("a baseline's finding counts without its fix, and is refused without its rule", async () => {
  const without = (field) => (saved) => ({
    ...saved,
    findings: saved.findings.map((each) => ({ ...each, [field]: undefined })),
  });
  const { result } = await release(blog(), {}, without('fix'));
  expect([result.findings.length > 0, result.sinceLast.new]).toEqual([true, 0]);
  await expect(release(blog(), {}, without('rule'))).rejects.toThrow('lacks its "rule"');
  const { warnings } = (await release(blog(), {}, (saved) => ({ ...saved, pages: undefined }))).result;
  expect(warnings).toEqual([expect.stringContaining('no page can be found lost')]);
});
