// The GitHub Action: its files, and its script as a runner starts it.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { pathOf } from '../../scripts/generate.mjs';
import { built, home, PUBLIC } from '../support/built-folder.js';
import { article } from '../support/prose.js';
import { numbered } from '../support/site.js';
import { createWorkspace, findProgram } from '../support/workspace.js';

const ACTIONLINT = findProgram('actionlint');
const read = (path) => readFileSync(path, 'utf8');
const action = parse(read(pathOf('action.yml')));

/** Runs the action's last step on a new runner, where this checkout stands for the installed package. */
function runAction(space, given) {
  const runner = createWorkspace();
  mkdirSync(join(runner.folder, 'sitetrawl/node_modules'), { recursive: true });
  symlinkSync(pathOf(''), join(runner.folder, 'sitetrawl/node_modules/sitetrawl'));
  const inputs = { site: 'dist', 'public-url': PUBLIC, ...given };
  const step = action.runs.steps.at(-1);
  const fillIn = (text) =>
    text.replace(/\$\{\{ inputs\.(\S+) \}\}/, (_, name) => inputs[name] ?? action.inputs[name].default ?? '');
  const files = Object.fromEntries(
    ['GITHUB_STEP_SUMMARY', 'GITHUB_OUTPUT', 'GITHUB_PATH'].map((name) => [name, runner.write(name, '')]),
  );
  const env = {
    ...runner.env,
    ...files,
    ...Object.fromEntries(Object.entries(step.env).map(([name, text]) => [name, fillIn(text)])),
    RUNNER_TEMP: runner.folder,
  };
  const { status, stdout } = spawnSync('bash', ['-eo', 'pipefail', '-c', step.run], {
    cwd: space.folder,
    env,
    encoding: 'utf8',
  });
  const outputs = Object.fromEntries(
    read(files.GITHUB_OUTPUT)
      .split('\n')
      .filter(Boolean)
      .map((line) => line.split('=')),
  );
  return { status, log: stdout, summary: read(files.GITHUB_STEP_SUMMARY), outputs };
}

const siteOf = (names, edited) => ({
  'index.html': home(),
  ...Object.fromEntries(names.map((name) => [`${name}.html`, article(name === edited ? `${name}, rewritten` : name)])),
});

test('one step writes the sitemap, dates it with no state, and stops a release that loses a page', () => {
  const names = numbered(12, 'p');
  const { space, dist, rebuild } = built(siteOf(names));
  const first = runAction(space);
  expect(first, first.log).toMatchObject({ status: 0, summary: expect.stringContaining('There is no baseline') });
  expect(Object.keys(first.outputs).sort()).toEqual(Object.keys(action.outputs).sort());
  expect(first.log).toMatch(/^::stop-commands::(\S+)\n[\s\S]*\n::\1::\n$/);
  expect(read(join(dist, 'robots.txt'))).toContain(`Sitemap: ${PUBLIC}/sitemap.xml`);
  space.write('audit-baseline.json', read(join(first.outputs.report, 'audit.json')));

  rebuild(siteOf([...names.slice(1), 'fresh'], 'p1'));
  const second = runAction(space);
  expect(second).toMatchObject({ status: 4, outputs: { listed: '13', added: '1', changed: '1', removed: '1' } });
  for (const [title, name] of [
    ['Added', 'fresh'],
    ['Changed', 'p1'],
    ['Lost pages', 'p0'],
  ])
    expect(second.summary).toContain(`### ${title} (1)\n\n- \`${PUBLIC}/${name}.html\``);
  expect(read(join(dist, 'sitemap.xml'))).toMatch(/p1\.html<\/loc>\s*<lastmod>/);
  expect(runAction(space, { ignore: 'thin-content\npage-lost:/p0.html\n' }).status).toBe(0);

  rebuild(siteOf(['p1']));
  expect(runAction(space)).toMatchObject({
    status: 3,
    summary: expect.stringMatching(/not written[\s\S]*Lost pages \(11\)/),
  });
}, 60_000);

test('with no baseline every error counts, and below a path no robots.txt is written', () => {
  const { space, dist } = built({ ...siteOf(['a']), 'index.html': home('/docs/typo') });
  const inputs = { 'public-url': `${PUBLIC}/docs/` };
  expect(runAction(space, inputs).status).toBe(4);
  expect(runAction(space, { ...inputs, 'fail-on': 'never' }).status).toBe(0);
  rmSync(join(dist, 'sitemap.xml'));
  expect(runAction(space, { ...inputs, audit: 'false' })).toMatchObject({
    status: 0,
    summary: expect.not.stringContaining('Audit'),
  });
  expect(readdirSync(dist).sort()).toEqual(['a.html', 'index.html', 'sitemap.xml']);
}, 60_000);

test.each([
  [{ site: 'nowhere' }, 'There is no folder'],
  [{ 'public-url': '' }, 'needs the input "public-url"'],
  [{ force: 'maybe' }, 'true or false'],
  [{ baseline: 'typo.json' }, 'Cannot read --baseline'],
])('the inputs %j fail the step, and the summary says why', (inputs, message) => {
  expect(runAction(built(siteOf(['a'])).space, inputs)).toMatchObject({
    status: 2,
    summary: expect.stringContaining(message),
  });
});

test.skipIf(!ACTIONLINT)('actionlint accepts the action and the samples that use it', () => {
  const space = createWorkspace();
  mkdirSync(join(space.folder, '.git'));
  space.write('action.yml', read(pathOf('action.yml')));
  for (const name of readdirSync(pathOf('config')).filter((each) => each.startsWith('github-actions')))
    space.write(`.github/workflows/${name}`, read(pathOf(`config/${name}`)).replace('OWNER/sitetrawl@main', './'));
  // actionlint reads an action's inputs but not its steps, so those are checked as a workflow's.
  const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: 'string' }]));
  const jobs = { steps: { 'runs-on': 'ubuntu-latest', steps: action.runs.steps } };
  space.write('.github/workflows/steps.yaml', stringify({ on: { workflow_call: { inputs } }, jobs }));
  expect(spawnSync(ACTIONLINT, { cwd: space.folder, encoding: 'utf8' })).toMatchObject({
    status: 0,
    stdout: '',
    stderr: '',
  });
});
