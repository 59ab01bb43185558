import { expect, test } from 'vitest';
import { plain, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

const RULES = 'User-agent: *\nDisallow: /a\n\nUser-agent: Googlebot\nDisallow: /b\n';

test('a local file answers for any origin, with the group and the deciding line', async () => {
  const { run, write } = createWorkspace();
  const file = write('robots.txt', RULES);
  const { code, stdout } = await run('robots', file, '/a', 'https://shop.test/b', '--agent', 'googlebot');
  expect(code).toBe(0);
  expect(stdout).toContain('"User-agent: Googlebot" (line 4)');
  expect(stdout).toMatch(
    / allowed +\/a +\(no rule matches\)\n +disallowed +https:\/\/shop.test\/b +\(line 5: Disallow: \/b\)/,
  );
  expect(stdout).toContain('warning: The file has no Sitemap line');
});

test.each([
  [plain(RULES), { state: 'read', group: [{ line: 1, agent: '*' }], results: [{ allowed: false, line: 2 }] }],
  [{ status: 404 }, { state: 'missing', meaning: expect.stringContaining('everything'), results: [{ allowed: true }] }],
  [
    { status: 500 },
    { state: 'unavailable', meaning: expect.stringContaining('nothing'), results: [{ allowed: false }] },
  ],
])("a site's address means its robots.txt: %#", async (answer, report) => {
  const { origin } = await serveSite({ '/robots.txt': answer });
  const { code, stdout } = await createWorkspace().run('robots', origin, '/a', '--json', '--retries', '0');
  expect([code, JSON.parse(stdout)]).toMatchObject([0, report]);
});

test('a URL of another origin is refused', async () => {
  const { origin } = await serveSite({});
  const { code, stderr } = await createWorkspace().run('robots', origin, 'http://127.0.0.1:1/a');
  expect([code, stderr]).toEqual([2, expect.stringContaining(`is not on ${origin}`)]);
});
