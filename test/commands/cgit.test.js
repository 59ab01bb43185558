import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepository, HAS_CGIT, serveCgit } from '../support/cgit.js';
import { prose } from '../support/prose.js';
import { createWorkspace } from '../support/workspace.js';

const FILES = {
  kiln: ['README', 'Makefile', 'src/door.c', 'src/flue.c', 'src/heat.c', 'src/glaze/mix.c', 'doc/firing', 'doc/safety'],
  loom: ['README', 'warp.c', 'weft.c', 'patterns/plaid', 'patterns/twill'],
};
const MOST_VIEWS = 4;
const REQUESTS_A_PAGE = { first: 10, later: 1.5 };

/** Adds each file, and then extends each. No line is removed, so an old version has no text of its own. */
const historyOf = (name) =>
  ['Add', 'Extend'].flatMap((verb) =>
    FILES[name].map((file) => ({
      subject: `${verb} ${file}`,
      body: prose(`why ${verb} ${name} ${file}`),
      additions: { [file]: [1, 2, 3].map((line) => `${prose(`${verb} ${name} ${file} ${line}`)}\n`).join('') },
    })),
  );

/** The file and the folders above it. */
const withFolders = (file) => file.split('/').map((_, i, parts) => parts.slice(0, i + 1).join('/'));

/** Makes the repositories. Gives the real pages, each as the list of paths that may stand for it. */
function createPages(folder) {
  const pages = Object.entries(FILES).flatMap(([name, files]) => {
    const commits = createRepository(join(folder, name), historyOf(name)).map((id) => [`/${name}/commit/?id=${id}`]);
    commits.at(-1).push(`/${name}/commit/`);
    const tree = [...new Set(['', ...files.flatMap(withFolders)])].map((path) => [`/${name}/tree/${path}`]);
    return [[`/${name}/`], ...tree, ...commits];
  });
  return [['/'], ...pages];
}

/** A repository's log, branches and latest changes repeat other pages, and may be listed or not. */
const isOverview = (path) => /^\/\w+\/(log|refs|diff)\/$/.test(path);

test.skipIf(!HAS_CGIT)(
  'on cgit, each file and commit is listed once, without its views, and the next night is the same',
  { timeout: 120_000 },
  async () => {
    const space = createWorkspace();
    const pages = createPages(space.folder);
    const site = await serveCgit(space.folder, Object.keys(FILES));

    async function night() {
      // The limit only makes a crawl that is lost among the views fail soon.
      const { warnings } = await space.crawl(site, {
        concurrency: 2,
        maxPages: 2 * REQUESTS_A_PAGE.first * pages.length,
      });
      return { warnings, requests: site.requests.splice(0).length, bytes: space.read('sitemap.xml') };
    }
    const first = await night();
    const listed = space.paths();
    const chosen = pages.map((paths) => paths.find((path) => listed.includes(path)));
    const missing = pages.filter((_, i) => !chosen[i]);
    const views = listed.filter((path) => !chosen.includes(path) && !isOverview(path));
    expect.soft(missing).toEqual([]);
    expect.soft(views.length, `views such as ${views.slice(0, 10).join(' ')}`).toBeLessThanOrEqual(MOST_VIEWS);
    expect.soft(first.requests).toBeLessThanOrEqual(REQUESTS_A_PAGE.first * pages.length);

    const second = await night();
    expect.soft(second.warnings).toEqual([]);
    expect.soft(second.requests).toBeLessThanOrEqual(REQUESTS_A_PAGE.later * pages.length);
    expect(second.bytes).toBe(first.bytes);
  },
);
