// What later nights ask for, and in which order.
import { expect, test } from 'vitest';
import { linkedSite, setDate } from '../support/nights.js';
import { article, articlesAt, plainLinks } from '../support/prose.js';
import { html, numbered } from '../support/site.js';

const NOINDEX = '<meta name="robots" content="noindex">';
const noindexAt = (paths) => Object.fromEntries(paths.map((path) => [path, article(path, '', NOINDEX)]));

async function nightsOf(paths, routes) {
  const nights = await linkedSite(paths, routes);
  /** Gives the run's result, and the paths that it asked for. */
  nights.night = async (options) => {
    nights.site.requests.length = 0;
    return { ...(await nights.crawl(options)), asked: nights.site.requests.map(({ path }) => path) };
  };
  await nights.night();
  return nights;
}

const FORMS = numbered(140, '/form-');

test('URLs that are never listed are each checked once in seven runs, and all of them under --full', async () => {
  const { night } = await nightsOf(FORMS, noindexAt(FORMS));
  const asked = [];
  for (let run = 0; run < 7; run++) {
    const result = await night();
    expect(result.requests).toBe(result.asked.length);
    expect(result.notDue).toBeGreaterThanOrEqual(115);
    expect(result.leftOut).toMatchObject([{ reason: 'noindex', count: 140 }]);
    asked.push(...result.asked.filter((path) => FORMS.includes(path)));
  }
  expect(asked.sort()).toEqual(FORMS.toSorted());
  expect((await night({ full: true })).notDue).toBe(0);
});

test('a hundred of them are all checked', async () => {
  const { night } = await nightsOf(FORMS.slice(0, 100), noindexAt(FORMS));
  expect((await night()).notDue).toBe(0);
});

test('once one turns out listable, the rest are checked in that run', async () => {
  const { site, night } = await nightsOf(FORMS, noindexAt(FORMS));
  Object.assign(site.routes, articlesAt(...FORMS));
  expect(await night()).toMatchObject({ added: 140, notDue: 0 });
});

test('a page that leads to a listed one, or was listed once, is checked in every run', async () => {
  const routes = { ...noindexAt(FORMS), '/hub': article('hub', plainLinks('/post'), NOINDEX), ...articlesAt('/post') };
  const { site, night } = await nightsOf([...FORMS, '/hub', '/was-listed'], routes);
  Object.assign(site.routes, noindexAt(['/was-listed']));
  for (let run = 0; run < 3; run++)
    expect((await night()).asked).toEqual(expect.arrayContaining(['/hub', '/was-listed']));
});

const ITEMS = numbered(100, '/item-');
const SPREAD = { spread: 5 };
const FEED = '<link rel="alternate" type="application/atom+xml" href="/feed">';
const catalogue = () => nightsOf(['/hub'], { '/hub': html(plainLinks(...ITEMS), FEED), ...articlesAt(...ITEMS) });

test('--spread checks each quiet page once in its cycle, and the hubs every time', async () => {
  const { space, night } = await catalogue();
  const before = space.snapshot();
  const asked = [];
  for (let run = 0; run < 5; run++) {
    const result = await night(SPREAD);
    expect(result.asked).toContain('/hub');
    expect(Math.abs(result.notDue - 80)).toBeLessThanOrEqual(3);
    asked.push(...result.asked.filter((path) => ITEMS.includes(path)));
  }
  expect(asked.sort()).toEqual(ITEMS.toSorted());
  expect(space.snapshot()).toEqual(before);
});

test('--spread checks a page at once when a feed says that it changed, and then for three more days', async () => {
  setDate('2024-05-01');
  const { site, night } = await catalogue();
  setDate('2024-05-02');
  const edited = ITEMS.slice(0, 2);
  const entries = edited.map((path) => `<entry><link href="${path}"/><updated>2024-05-01T12:00:00Z</updated></entry>`);
  site.routes['/feed'] = { body: `<feed xmlns="http://www.w3.org/2005/Atom">${entries.join('')}</feed>` };
  for (const path of edited) site.routes[path] = article(`${path} edited`);
  expect((await night(SPREAD)).changed).toBe(2);
  const timesAsked = async (day) => {
    setDate(`2024-05-${day}`);
    return (await night(SPREAD)).asked.filter((path) => edited.includes(path)).length;
  };
  expect([await timesAsked('03'), await timesAsked('05')]).toEqual([2, 2]);
  expect(await timesAsked('06')).toBeLessThan(2);
});

test('under --spread the guard goes by the share of checked pages that failed', async () => {
  const { site, night } = await catalogue();
  for (const path of ITEMS.slice(0, 50)) site.routes[path] = { status: 404 };
  await expect(night(SPREAD)).rejects.toThrow(/Held back.*not due/);
});

test('under --spread a tenth of the site that is unlinked does not hold the run back', async () => {
  const { site, night } = await catalogue();
  site.routes['/hub'] = html(plainLinks(...ITEMS.slice(10)));
  expect((await night(SPREAD)).removed).toBe(10);
});

test('a page that gave no answer is asked for once more at the end, and its links are followed', async () => {
  const flaky = (_request, _response, times) => (times === 1 ? { status: 500 } : html(plainLinks('/behind')));
  const { site, crawl } = await linkedSite(['/flaky', '/broken'], {
    '/flaky': flaky,
    '/broken': { status: 500 },
    ...articlesAt('/behind'),
  });
  expect((await crawl()).listed).toBe(3);
  expect(site.asked('/broken')).toBe(2);
});

test('a ban after some requests does not hit the same pages every night', async () => {
  const paths = numbered(24, '/p');
  const { site, crawl } = await linkedSite(paths);
  const pages = site.routes;
  site.routes = { '*': ({ url }) => (site.requests.length > 12 ? { status: 403 } : pages[url]) };
  let listed;
  for (const day of [1, 2, 3]) {
    setDate(`2024-05-0${day}`);
    site.requests.length = 0;
    ({ listed } = await crawl({ concurrency: 1 }));
  }
  expect(listed).toBe(25);
});
