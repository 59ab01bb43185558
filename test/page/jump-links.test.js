import { expect, test } from 'vitest';
import { findContent } from '../../src/page/content/find-content.ts';
import { scanHtml } from '../../src/page/html/scanner.ts';

const ITEMS = ['apples', 'pears', 'plums', 'cherries'].map((name) => `<li><a href="/${name}">All about ${name}</a>`);

function blocksWith(extra) {
  const { title } = scanHtml(
    Buffer.from(`<title>Fruit</title><main><h1>Fruit</h1>${extra}<ul>${ITEMS.join('')}</ul></main>`),
  );
  const { packed, isListing } = findContent(title);
  expect(isListing).toBe(true);
  return [...packed];
}

test('links that only move within a listing are no part of its content', () => {
  expect(blocksWith('<div><a href="#menu">Jump to the menu</a> <a href="#find">Jump to search</a></div>')).toEqual(
    blocksWith(''),
  );
});

test.each([
  ['a route', '<p><a href="#/figs">Figs</a></p>'],
  ['a place in another page', '<p><a href="/figs#top">Figs</a></p>'],
  ['a line with text beside the link', '<p>Figs are new. <a href="#figs">More</a></p>'],
])('%s stays in a listing', (_, extra) => {
  expect(blocksWith(extra)).toHaveLength(blocksWith('').length + 1);
});
