import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRepository, HAS_CGIT, serveCgit } from '../support/cgit.js';
import { prose } from '../support/prose.js';
import { createWorkspace } from '../support/workspace.js';

const FILES = {
  kiln: ['README', 'Makefile', 'src/door.c', 'src/flue.c', 'src/heat.c', 'src/glaze/mix.c', 'doc/firing', 'doc/safety'],
  loom: ['README', 'warp.c', 'weft.c', 'patterns/plaid', 'patterns/twill'],
};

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

test.skipIf(!HAS_CGIT)(
  'on cgit, each file and commit is listed on both nights, and most of their views are not',
  { timeout: 120_000 },
  async () => {
    const space = createWorkspace();
    const pages = createPages(space.folder);
    const site = await serveCgit(space.folder, Object.keys(FILES));

    for (const night of [1, 2]) {
      const { patterns } = await space.crawl(site, { concurrency: 2 });
      const listed = space.paths();
      expect(
        pages.filter((paths) => !paths.some((path) => listed.includes(path))),
        `night ${night}`,
      ).toEqual([]);
      expect(listed.length).toBeLessThan(patterns.reduce((sum, { requested }) => sum + requested, 0) / 4);
    }
  },
);
