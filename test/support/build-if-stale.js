// Vitest's global set-up. Many tests run the built command, so dist/ must not be older than its sources.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const modifiedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function buildIfStale(root) {
  // Folders count too: a folder's time changes when a file in it is removed or renamed.
  const sources = readdirSync(join(root, 'src'), { recursive: true }).map((name) => join('src', name));
  const inputs = ['src', ...sources, 'package.json', 'tsconfig.json', 'scripts/build.mjs'];
  // The build writes this file last, and only if it has succeeded so far.
  const builtAt = modifiedAt(join(root, 'dist/bin/entry.js'));
  if (inputs.some((path) => modifiedAt(join(root, path)) > builtAt)) {
    execSync('npm run --silent build', { cwd: root, stdio: 'inherit' });
  }
}

export default function setup(project) {
  buildIfStale(project.config.root);
  project.onTestsRerun(() => buildIfStale(project.config.root));
}
