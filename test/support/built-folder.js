// A built site in a scratch folder.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { audit } from '../../src/index.ts';
import { article, plainLinks } from './prose.js';
import { createWorkspace } from './workspace.js';

export const PUBLIC = 'https://example.test';
export const home = (...links) => article('home', plainLinks(...links));
export const filesAt = (...names) => Object.fromEntries(names.map((name) => [name, article(name)]));
export const canonical = (url) => `<link rel="canonical" href="${url}">`;

export function built(files, publicUrl = PUBLIC) {
  const space = createWorkspace();
  const dist = join(space.folder, 'dist');
  const { out, state, env } = space;
  function rebuild(next) {
    rmSync(dist, { recursive: true, force: true });
    for (const [name, content] of Object.entries(next)) space.write(`dist/${name}`, content);
  }
  rebuild(files);
  return {
    space,
    dist,
    rebuild,
    crawl: (options) => space.crawl(dist, { publicUrl, ...options }),
    audit: (options) => audit(dist, { publicUrl, out, state, env, ...options }),
  };
}

/** The paths that a fresh build of these files lists. */
export async function listedFrom(files, options) {
  const { space, crawl } = built(files);
  await crawl(options);
  return space.paths();
}
