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

test.each(pages)('%s links only to files that exist', (page) => {
  const targets = [...readFileSync(pathOf(page), 'utf8').matchAll(/\]\((?!https?:)([^)#]+)/g)].map(
    ([, target]) => target,
  );
  expect(targets.filter((target) => !existsSync(pathOf(join(dirname(page), target))))).toEqual([]);
});

test('the README lists every page of the manual', () => {
  const readme = readFileSync(pathOf('README.md'), 'utf8');
  expect(pages.slice(1).filter((page) => !readme.includes(`(${page})`))).toEqual([]);
});
