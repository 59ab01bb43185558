import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { generatedFiles, pathOf } from '../scripts/generate.mjs';

const pages = [
  'README.md',
  ...readdirSync(pathOf('docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

test.each(Object.entries(generatedFiles()))('%s is what npm run generate writes', (name, content) => {
  expect(readFileSync(pathOf(name), 'utf8')).toBe(content);
});

const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

function linkWorks(page, link) {
  const [target, anchor] = link.split('#');
  const path = pathOf(target ? join(dirname(page), target) : page);
  if (!existsSync(path)) return false;
  if (!anchor) return true;
  return [...readFileSync(path, 'utf8').matchAll(/^#+ (.*)/gm)].some(([, heading]) => anchorOf(heading) === anchor);
}

test.each(pages)('%s links only to files and headings that exist', (page) => {
  const links = [...readFileSync(pathOf(page), 'utf8').matchAll(/\]\((?!https?:)([^)]+)/g)].map(([, link]) => link);
  expect(links.filter((link) => !linkWorks(page, link))).toEqual([]);
});

test('the README lists every page of the manual', () => {
  const readme = readFileSync(pathOf('README.md'), 'utf8');
  expect(pages.slice(1).filter((page) => !readme.includes(`(${page})`))).toEqual([]);
});
