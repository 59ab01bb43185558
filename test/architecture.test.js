import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, normalize, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const STAGES = {
  model: [],
  url: [],
  parse: ['url'],
  settings: ['url', 'parse'],
  fetch: ['url'],
  store: [],
  crawl: ['url', 'parse', 'fetch', 'store'],
  verdict: ['url'],
  audit: ['url', 'parse', 'verdict', 'store'],
  sitemap: ['url', 'parse'],
  report: ['url', 'parse', 'sitemap'],
  upload: [],
  engines: [],
  cluster: ['crawl'],
};

/** What each part of src/ may import, besides itself and model. */
const MAY_IMPORT = {
  ...STAGES,
  run: Object.keys(STAGES),
  cli: ['run', 'settings', 'url'],
  'index.ts': ['run', 'settings', 'parse', 'sitemap'],
};

const SOURCE = fileURLToPath(new URL('../src', import.meta.url));
const partOf = (path) => normalize(path).split(sep)[0];
const files = readdirSync(SOURCE, { recursive: true })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => ({ path, part: partOf(path), text: readFileSync(join(SOURCE, path), 'utf8') }));

test('every part of the source has a row in the table', () => {
  expect(Object.keys(MAY_IMPORT)).toEqual(expect.arrayContaining([...new Set(files.map(({ part }) => part))]));
});

test('imports run one way', () => {
  const imports = files.flatMap(({ path, part, text }) =>
    [...text.matchAll(/\b(?:from|import)[\s(]*'(\.[^']*\.ts)'/g)].map(([, target]) => ({
      path,
      part,
      imported: partOf(join(dirname(path), target)),
    })),
  );
  expect(imports.length).toBeGreaterThan(files.length);
  expect(imports.filter(({ part, imported }) => ![part, 'model', ...MAY_IMPORT[part]].includes(imported))).toEqual([]);
});

test('only the command touches arguments, the exit status, signals and the terminal', () => {
  const touches =
    /\bprocess\.(?:argv|exit|exitCode|stdout|stderr|on|once|addListener)\b|\bconsole\.\w+\(|'node:process'/;
  expect(files.filter(({ part, text }) => part !== 'cli' && touches.test(text)).map(({ path }) => path)).toEqual([]);
});
