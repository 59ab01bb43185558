import { expect, test } from 'vitest';
import { ClosestPages } from '../../src/audit/explain/closest-page.ts';

const titled = (each) => (typeof each === 'string' ? { path: each } : { path: each[0], title: each[1] });

function closest(dead, pages) {
  const finder = new ClosestPages([titled(dead)], ['Acme Wool Company']);
  for (const page of pages) finder.add(titled(page));
  return finder.paths()[0];
}

// biome-ignore format: one case to a line
test.each([
  ['/products/blue-wool-hat.html', ['/shop/blue-wool-hat', '/shop/red-wool-hat', '/shop/blue-wool-hat-xl']],
  ['/About.aspx', ['/about/', '/about/team']],
  ['/company/contact/index.php', ['/contact']],
  ['/2019/05/123-caring-for-wool/', ['/blog/caring-wool']],
  ['/BlueWoolHats', ['/blue_wool_hat']],
  ['/cr%C3%A8me-br%C3%BBl%C3%A9e', ['/rezepte/creme-brulee']],
  ['/index.php?title=Winter_hats', ['/wiki/Winter_hats']],
  ['/%E5%B8%BD%E5%AD%90.html', ['/%E5%B8%BD%E5%AD%90/']],
  ['/de/old/wool-hat', ['/de/wool-hat', '/en/wool-hat']],
  ['/winter-hats', [['/c/17', 'Winter hats | Acme Wool Company'], ['/c/18', 'Summer hats | Acme Wool Company']]],
  [['/node/7', 'Returns policy - Acme Wool Company'], [['/help/sending-back', 'Returns Policy | Acme Wool Company']]],
])('%j is replaced by the first of %j', (dead, pages) => {
  expect(closest(dead, pages)).toBe(titled(pages[0]).path);
});

// biome-ignore format: one case to a line
test.each([
  ['/shop/red-wool-hat', ['/shop/blue-wool-hat']],
  ['/shop/mens-red-wool-winter-hat', ['/shop/mens-blue-wool-winter-hat']],
  ['/the-long-annual-report-of-our-wool-company-board-2023', ['/the-long-annual-report-of-our-wool-company-board-2024']],
  ['/products/overview', ['/careers/overview']],
  ['/page/2', ['/product/2', '/page/3']],
  ['/item.php?id=5', ['/item.php?id=6', '/item.php']],
  ['/wool-hat', ['/blue-wool-hat', '/red-wool-hat']],
  ['/old/wool-hat', ['/men/wool-hat', '/women/wool-hat']],
  ['/shop/gone', ['/shop/', '/', '/shop/gone']],
  [['/a', 'Hats | Acme Wool Company'], [['/b', 'Acme Wool Company'], ['/c', 'Socks | Acme Wool Company']]],
])('%j is replaced by none of %j', (dead, pages) => {
  expect(closest(dead, pages)).toBeUndefined();
});

test('finds a page whose words are all common', () => {
  const pages = Array.from({ length: 500 }, (_, at) => `/shop/wool-hat-${at}`);
  expect(closest('/wool-hat.html', [...pages, '/shop/wool-hat'])).toBe('/shop/wool-hat');
});
