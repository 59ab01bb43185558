// Compiles src/ into dist/, and removes what an older source tree left there.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { build } from 'rolldown';

const { status } = spawnSync('tsc -p src/report/browser && tsc', { stdio: 'inherit', shell: true });
for (const name of existsSync('dist') ? readdirSync('dist', { recursive: true }) : []) {
  const source = name.replace(/\.(?:d\.ts|js)$/, '.ts');
  if (!existsSync(`src/${source}`)) rmSync(`dist/${name}`, { recursive: true, force: true });
}
// The compiler leaves out the audit report's style sheets.
cpSync('src/report/styles', 'dist/report/styles', { recursive: true });
if (status !== 0) process.exit(status ?? 1);

// The command is also bundled: it starts sooner, and V8 can inline constants that modules would import.
await build({
  input: { main: 'src/cli/main.ts', entry: 'src/crawl/threads/entry.ts' },
  external: (name, importer) => importer !== undefined && !name.startsWith('.') && !isAbsolute(name),
  platform: 'node',
  output: { dir: 'dist/bin', comments: false },
});
chmodSync('dist/bin/main.js', 0o755);
