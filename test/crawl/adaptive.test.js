import { describe, expect, test } from 'vitest';
import { AdaptiveRendering } from '../../src/crawl/rendering/adaptive.ts';
import { script } from '../fetch/browser/visiting.js';
import { CHROMIUM } from '../support/browser.js';
import { anchors, html, numbered, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

const ORIGIN = 'https://example.com';

/** One run over `paths`. It gives the paths that were rendered, those to ask for again, and what was learned. */
async function run(paths, { lessons, runNumber = 0, adds = () => false, scriptsOf = () => 1 } = {}) {
  const adaptive = new AdaptiveRendering(lessons, runNumber, ORIGIN);
  const rendered = [];
  const ask = async ({ url, render }) => {
    const path = url.slice(ORIGIN.length);
    const scripts = scriptsOf(path);
    if (render === 'no') return { page: { kind: 'document', mayNeedScripts: true }, scripts };
    rendered.push(path);
    return { page: { kind: 'document', rendered: { adds: adds(path) || undefined } }, scripts };
  };
  const pages = await Promise.all(
    paths.map(async (path, id) => ({ id, path, ...(await adaptive.fetch({ url: ORIGIN + path }, ask)) })),
  );
  const missed = adaptive.missed(() => pages).map((id) => paths[id]);
  return { rendered, missed, lessons: JSON.parse(JSON.stringify(adaptive.lessons)) };
}

const POSTS = numbered(20, '/posts/story-');

test('a shape whose scripts add nothing gets a sample, and then another page in each run', async () => {
  const { rendered, lessons } = await run(POSTS);
  expect(rendered).toEqual(POSTS.slice(0, 3));
  const checked = [];
  for (let runNumber = 1; runNumber <= POSTS.length; runNumber++)
    checked.push(...(await run(POSTS, { lessons, runNumber })).rendered);
  expect(checked.toSorted()).toEqual(POSTS.toSorted());
});

test('a shape whose scripts add something is rendered whole, also on a night when they add nothing', async () => {
  const first = await run(POSTS, { adds: (path) => path === POSTS[1] });
  expect(first).toMatchObject({ rendered: POSTS, missed: [] });
  expect((await run(POSTS, { lessons: first.lessons, runNumber: 1 })).rendered).toEqual(POSTS);
});

test('a later check that finds additions has the rest of the shape asked for again', async () => {
  const { lessons } = await run(POSTS);
  const { rendered, missed } = await run(POSTS, { lessons, runNumber: 1, adds: () => true });
  expect([...rendered, ...missed].sort()).toEqual(POSTS.toSorted());
});

test('a page with other scripts than the sample is rendered, up to a limit', async () => {
  expect((await run(POSTS, { scriptsOf: (path) => Number(path === POSTS[12]) })).rendered).toContain(POSTS[12]);
  const many = numbered(200, '/posts/story-');
  expect((await run(many, { scriptsOf: (path) => many.indexOf(path) })).rendered.length).toBeLessThan(30);
});

describe.skipIf(!CHROMIUM)('in a browser', () => {
  const text = (path) => `<h1>${path}</h1><p>${`The words of ${path}, which the server wrote. `.repeat(12)}</p>`;
  const pageAt = (path) => html(`${text(path)}<div id="more"></div><script src="/app.js"></script>`, '', path);
  const posts = POSTS.slice(0, 6);
  const setUp = (code) =>
    serveSite({
      '/': html(text('/') + anchors(...posts)),
      '/app.js': script(code),
      '/extra': html(text('/extra')),
      ...Object.fromEntries(posts.map((path) => [path, pageAt(path)])),
    });

  test('a clock is no reason to render, and moves no date', async () => {
    const [site, space] = [await setUp('more.textContent = new Date().toISOString()'), createWorkspace()];
    expect(await space.crawl(site, { render: 'adaptive' })).toMatchObject({ listed: 7, rendered: 3 });
    expect(await space.crawl(site, { render: 'adaptive' })).toMatchObject({ rendered: 1, changed: 0 });

    site.routes['/app.js'] = script(`more.innerHTML = '${anchors('/extra')}'`);
    expect(await space.crawl(site, { render: 'adaptive' })).toMatchObject({ rendered: 6, added: 1, changed: 0 });
    expect(space.entries().filter(({ lastmod }) => lastmod)).toEqual([]);
  }, 90_000);

  test.each([
    ['text', `more.innerHTML = '<p>' + ('More about ' + location.pathname + '. ').repeat(20) + '</p>'`, 7],
    ['a noindex', `document.head.insertAdjacentHTML('beforeend', '<meta name="robots" content="noindex">')`, 1],
  ])(
    'scripts that add %s have their shape rendered',
    async (_, code, listed) => {
      const result = await createWorkspace().crawl(await setUp(code), { render: 'adaptive' });
      expect(result).toMatchObject({ rendered: 6, listed });
    },
    60_000,
  );
});
