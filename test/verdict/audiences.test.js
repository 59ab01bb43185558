// One set of checks gives each audience its verdict.
import { expect, test } from 'vitest';
import { AUDIENCES } from '../../src/model/reasons.ts';
import { NO_LINK_FACTS } from '../../src/verdict/memory-facts.ts';
import { canonicalTo, decide, doc, NOINDEX, skipped, status, wasListed } from './facts.js';

const noindexFor = (agent) => ({ directives: [{ agent, rule: 'noindex', source: 'the tag' }] });
const reasonsOf = ({ reasonFor }, path) => AUDIENCES.map((audience) => reasonFor(path, audience) ?? null);
const disallow = (agent) => ({ robots: `User-agent: ${agent}\nDisallow: /a` });
const UNLISTED = { scope: { unlisted: ['/a$'] } };

// biome-ignore format: one case to a line
test.each([
  ['a filter', doc('a'), UNLISTED, ['excluded', null, null]],
  ['a filter on a soft 404', doc('a', { errorTitle: '404' }), UNLISTED, ['not-found', 'not-found', 'not-found']],
  ['a limit', skipped('max-depth'), {}, ['excluded', 'excluded', 'excluded']],
  ['a noindex for us', doc('a', noindexFor('sitetrawl')), {}, ['noindex', null, null]],
  ['a noindex for Bing', doc('a', noindexFor('bingbot')), {}, [null, null, 'noindex']],
  ['a noindex for us, and a canonical', doc('a', { ...noindexFor('sitetrawl'), ...canonicalTo('/') }), {}, ['noindex', 'non-canonical', 'non-canonical']],
  ['a noindex for us, and a dead canonical', doc('a', { ...noindexFor('sitetrawl'), ...canonicalTo('/gone') }), {}, ['noindex', null, null]],
  ['robots.txt for Google', doc('a'), disallow('Googlebot'), [null, 'blocked-by-robots', null]],
  ['robots.txt for us', skipped('robots'), disallow('sitetrawl'), ['blocked-by-robots', 'not-checked', 'not-checked']],
  ['robots.txt that we ignore', doc('a'), { ...disallow('*'), scope: { ignoreRobots: true }, facts: { enginesHaveOwnRules: false } }, [null, 'blocked-by-robots', 'blocked-by-robots']],
])('%s', (_, page, options, expected) => {
  expect(reasonsOf(decide({ '/a': page, '/gone': status(404) }, options), '/a')).toEqual(expected);
});

test('every failed check is kept, in order', () => {
  const page = doc('a', { ...NOINDEX, ...canonicalTo('/'), errorTitle: '404' });
  const { checks } = decide({ '/a': page }, { ...disallow('Googlebot'), ...UNLISTED }).rows['/a'];
  expect(checks.map(({ reason }) => reason)).toEqual([
    'blocked-by-robots',
    'noindex',
    'non-canonical',
    'not-found',
    'excluded',
  ]);
});

test.each([
  ['a filter', {}, UNLISTED, [null, 'duplicate', 'duplicate']],
  ['a noindex for Google', noindexFor('googlebot'), {}, ['duplicate', null, 'duplicate']],
  ['robots.txt for Bing', {}, { robots: 'User-agent: Bingbot\nDisallow: /a$' }, ['duplicate', 'duplicate', null]],
])('a page that %s leaves out has a duplicate only for the other audiences', (_, facts, options, expected) => {
  expect(reasonsOf(decide({ '/a': doc('x', facts), '/a/': doc('x') }, options), '/a/')).toEqual(expected);
});

test('only the home page and the seed may be what the site serves for any URL', () => {
  const urls = {
    '/start': doc('home'),
    '/index.html': doc('home'),
    '/old': doc('home'),
    '/real': doc('real', { title: 'Real' }),
  };
  const facts = { seedChain: [2], missingPage: { ...doc('home'), path: '/nothing' } };
  const { reasonOf } = decide(urls, { facts });
  expect(['/', ...Object.keys(urls)].map((path) => reasonOf(path))).toEqual([
    undefined,
    undefined,
    'duplicate',
    'not-found',
    undefined,
  ]);
});

test("a URL that only the audit asked for has no entry, history or issue, and takes no page's place", () => {
  const auditOnly = { '/a': doc('x'), '/orphan': doc('orphan'), '/down': status(503) };
  const links = { ...NO_LINK_FACTS, isAuditOnly: (id) => id > 2 };
  const result = decide(
    { '/a.html': { page: doc('x'), previous: wasListed('x') }, ...auditOnly },
    { facts: { links } },
  );
  expect(reasonsOf(result, '/a.html')).toEqual([null, null, null]);
  expect(reasonsOf(result, '/a')).toEqual(['duplicate', 'duplicate', 'duplicate']);
  expect(reasonsOf(result, '/orphan')).toEqual(['unlinked', null, null]);
  expect(result.rows['/orphan'].content).toBeUndefined();
  expect(result).toMatchObject({
    counts: { listed: 2 },
    leftOut: [],
    issues: [],
    issuesWithAudit: [{ kind: 'unchecked' }],
  });
});
