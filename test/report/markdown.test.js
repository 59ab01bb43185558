import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { code, section } from '../../src/report/markdown/text.ts';
import { built, filesAt, home, PUBLIC } from '../support/built-folder.js';
import { article } from '../support/prose.js';

/** CommonMark ends a code span at the next run of exactly as many backticks. */
const outsideCode = (markdown) => markdown.replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '');

test('any text stays inside one code span', () => {
  const text = fc.string({
    unit: fc.constantFrom('`', '\n', '\r', ' ', '\\', '<', '@', 'a', '\u202e', '\u0085'),
    maxLength: 30,
  });
  fc.assert(
    fc.property(text, (each) => outsideCode(code(each)) === ''),
    { seed: 1, numRuns: 500 },
  );
});

test('a long list is cut, and says by how much', () => {
  expect(section('Added', Array(100).fill('a'), 1500).join('\n')).toMatch(
    /^### Added \(1,500\)\n(?:- a\n){20}- and 1,480 more$/,
  );
});

test("the summary lists what is lost, new and fixed, and none of the site's text is markup", async () => {
  const site = built({ 'index.html': home('/a', '/typo'), ...filesAt('a.html') });
  await site.audit();
  const baseline = site.space.write('baseline.json', site.space.read('audit.json'));
  const tag = '<meta name="robots" content="noindex, ` <img src=x> [click](https://evil.test) @team\n# big">';
  site.rebuild({ 'index.html': home('/a', '/new_typo'), 'a.html': article('a', '', tag) });
  const markdown = join(site.space.folder, 'summary/audit.md');
  expect((await site.audit({ baseline, markdown })).files).toContain(markdown);
  const text = readFileSync(markdown, 'utf8');
  expect(text).toContain(`### Lost pages (1)\n\n- \`${PUBLIC}/a\``);
  expect(text).toContain(`\`broken-link\` \`${PUBLIC}/new_typo\``);
  expect(text).toContain(`### Fixed (1)\n\n- \`broken-link\` \`${PUBLIC}/typo\``);
  expect(text).toContain('evil.test');
  expect(outsideCode(text)).not.toMatch(/evil|<img|@team|# big|example\.test/);

  await site.audit({ markdown });
  expect(readFileSync(markdown, 'utf8')).toContain('Since the audit');
  await expect(site.audit({ markdown: site.space.write('README.md', '# Mine') })).rejects.toThrow('left as it is');
});
