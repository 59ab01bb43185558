import { expect, test } from 'vitest';
import { withoutIndexFile, withoutPageExtension, withoutStaticIndexFile } from '../../src/url/index-files.ts';

test.each([
  ['/index.html', '/', '/'],
  ['/docs/index.htm', '/docs/', '/docs/'],
  ['/docs/index.php', '/docs/', '/docs/index.php'],
  ['/docs/Default.aspx', '/docs/', '/docs/Default.aspx'],
  ['/docs/INDEX.HTML', '/docs/', '/docs/INDEX.HTML'],
])('%s is %s on any server, and %s on a static host', (path, anywhere, onStaticHost) => {
  expect([withoutIndexFile(path), withoutStaticIndexFile(path)]).toEqual([anywhere, onStaticHost]);
});

test.each(['/genindex.html', '/index.pdf', '/index', '/index.php/about', '/index.html.gz', '/docs/'])(
  '%s is not an index file',
  (path) => expect([withoutIndexFile(path), withoutStaticIndexFile(path)]).toEqual([path, path]),
);

test("only a page's extension is dropped", () => {
  expect(['/a.html', '/a.PHP5', '/a.pdf'].map(withoutPageExtension)).toEqual(['/a', '/a', '/a.pdf']);
});
