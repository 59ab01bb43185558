import { expect, test } from 'vitest';
import { numbered, pagesAt } from '../support/site.js';
import { plant } from './sites.js';

test('each top folder is a section with its own counts, the largest first', async () => {
  const pages = ['/blog/1', '/blog/2020/2', '/shop/1', '/a?next=/shop/'];
  const { audit } = await plant({
    links: [...pages, '/blog/gone', '/blog/down'],
    ...pagesAt(...pages),
    '/blog/down': { status: 403 },
  });
  expect((await audit()).sections).toMatchObject([
    { path: '/blog/', found: 4, indexable: 2, unchecked: 1, errors: 1 },
    { path: '/', found: 2, indexable: 2, unchecked: 0, errors: 0 },
    { path: '/shop/', found: 1, indexable: 1, unchecked: 0, errors: 0 },
  ]);
});

test('past forty folders, the smallest are counted with the pages outside any', async () => {
  const large = numbered(40, '/large').flatMap((folder) => [`${folder}/1`, `${folder}/2`]);
  const small = numbered(3, '/small').map((folder) => `${folder}/1`);
  const { audit } = await plant({ links: [...small, ...large], ...pagesAt(...small, ...large) });
  const [root, ...folders] = (await audit()).sections;
  expect(root).toMatchObject({ path: '/', found: 4, indexable: 4 });
  expect(folders.map(({ path }) => path).sort()).toEqual(
    numbered(40, '/large')
      .map((folder) => `${folder}/`)
      .sort(),
  );
});
