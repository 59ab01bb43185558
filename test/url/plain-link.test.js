import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainLinksFrom } from '../../src/url/plain-link.ts';
import { Site } from '../../src/url/site.ts';

const ORIGIN = 'https://example.com';

test('a link that is taken for plain resolves as the URL parser resolves it', () => {
  const site = new Site({ origin: ORIGIN });
  const pieces = fc.constantFrom('../', './', '/', '..', '.', 'a', 'b.html', '~', '-', ':', '?', '%41', '\n');
  const hrefs = fc.array(pieces, { maxLength: 6 }).map((list) => list.join(''));
  let plainCount = 0;
  const property = fc.property(fc.constantFrom('/', '/x/', '/x/y/', '/x//y/', '//'), hrefs, (folder, href) => {
    const plain = plainLinksFrom(ORIGIN, ORIGIN + folder)(href);
    if (plain !== undefined && ++plainCount) expect(plain).toBe(site.parse(href, `${ORIGIN}${folder}page?q`));
  });
  fc.assert(property, { seed: 7, numRuns: 5000 });
  expect(plainCount).toBeGreaterThan(500);
});
