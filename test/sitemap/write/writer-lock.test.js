import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeSitemap } from '../../../src/index.ts';
import { replaceFile } from '../../../src/sitemap/write/staging.ts';
import { numbered } from '../../support/site.js';
import { createWorkspace } from '../../support/workspace.js';

vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  return { ...real, rename: vi.fn(real.rename) };
});

const LOCK_MODULE = new URL('../../../dist/sitemap/write/writer-lock.js', import.meta.url);

/** Another process, which has staged a file and stays in its turn. */
async function startWriter(out) {
  const script = `
    import { writeFileSync } from 'node:fs';
    import { WriterLock } from '${LOCK_MODULE}';
    const lock = new WriterLock(process.argv[1]);
    writeFileSync(lock.temporaryPath('sitemap.xml'), 'half');
    setInterval(() => lock, 1000);
    lock.inTurn(() => new Promise(() => console.log('ready')));`;
  mkdirSync(out);
  const child = spawn(process.execPath, ['--input-type=module', '-e', script, out]);
  onTestFinished(() => child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  return child;
}

test("a live writer's files and turn are left alone, and a killed one's are cleared", async () => {
  const { out } = createWorkspace();
  const other = await startWriter(out);
  const theirs = readdirSync(out);
  const urls = ['https://example.com/'];
  await expect(writeSitemap(urls, { out, signal: AbortSignal.timeout(1000) })).rejects.toMatchObject({
    code: 'interrupted',
  });
  expect(readdirSync(out)).toEqual(theirs);

  const waiting = writeSitemap(urls, { out });
  other.kill('SIGKILL');
  await waiting;
  expect(readdirSync(out)).toEqual(['sitemap.xml']);
});

test("of writers at once, one's whole sitemap stands, and every line reaches robots.txt", async () => {
  const { out, entries, read } = createWorkspace();
  const robotsTxt = join(out, 'robots.txt');
  const counts = [3, 8, 5, 1];
  const write = (count) =>
    writeSitemap(numbered(count, `https://site${count}.test/p`), { out, robotsTxt, maxUrlsPerFile: 1 });
  await Promise.all(counts.map(write));
  const urls = entries().map(({ loc }) => loc);
  expect(urls).toEqual(numbered(urls.length, `https://site${urls.length}.test/p`));
  expect(readdirSync(out)).toHaveLength(urls.length === 1 ? 2 : urls.length + 2);
  expect(read('robots.txt').match(/^Sitemap: /gm)).toHaveLength(counts.length);
});

test('two writers of one report leave one of them whole', async () => {
  const { out, write, snapshot } = createWorkspace();
  write('out/audit.json', 'old');
  await Promise.all(
    ['a', 'b'].map((letter) => replaceFile(join(out, 'audit.json'), Array(50).fill(letter.repeat(20_000)))),
  );
  expect(Object.keys(snapshot())).toEqual(['audit.json']);
  expect(['a', 'b'].map((letter) => letter.repeat(1_000_000)).includes(snapshot()['audit.json'])).toBe(true);
});

test('a rename that is refused while the file is open is tried again', async () => {
  const { out, paths } = createWorkspace();
  const refusal = Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
  rename.mockClear().mockRejectedValueOnce(refusal).mockRejectedValueOnce(refusal);
  await writeSitemap(['https://example.com/a'], { out });
  expect([paths(), rename.mock.calls.length]).toEqual([['/a'], 3]);
});
