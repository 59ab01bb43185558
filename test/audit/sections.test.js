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

test('past forty folders, only those with faults are listed, and the root keeps its own count', async () => {
  const large = numbered(40, '/large').flatMap((folder) => [`${folder}/1`, `${folder}/2`]);
  const listed = [...large, '/small/1'];
  const { audit } = await plant({ links: [...listed, '/worst/gone'], listed, ...pagesAt(...listed) });
  const { sections } = await audit({ ignore: 'duplicate-content' });
  expect(sections.slice(40)).toMatchObject([{ path: '/worst/', found: 1, lost: 1, errors: 1 }]);
});
