import { expect, test } from 'vitest';
import { linkedSite, setDate } from '../support/nights.js';
import { html } from '../support/site.js';

const [OLD, MIDDLE, NEW] = ['2019-03-04T05:06:07Z', '2020-03-04T05:06:07Z', '2021-03-04T05:06:07Z'];
const TONIGHT = '2024-05-01T03:00:00Z';
const http = (time) => new Date(time).toUTCString();
const dated = (time, body = html('Text')) => ({ headers: { 'last-modified': time && http(time) }, body });
const ownMeta = (time) => html('Text', `<meta property="article:modified_time" content="${time}">`);
const ownJson = (time) => html('Text', `<script type="application/ld+json">{"dateModified":"${time}"}</script>`);
const onePage = (route) => linkedSite(['/a'], { '/a': route });

test.each([
  ['the header', dated(OLD), OLD],
  ['the meta tag', ownMeta(OLD), OLD],
  ['JSON-LD before the header', dated(NEW, ownJson(OLD)), OLD],
  ['the header when its own date is in the future', dated(NEW, ownJson('2999-01-01')), NEW],
  ['nothing when there is no date', html('Text'), undefined],
  ['nothing for an unparsable date', { headers: { 'last-modified': 'lately' } }, undefined],
  ['nothing for the future', dated('2999-01-01'), undefined],
  ['nothing before 1995', dated('1970-01-02'), undefined],
  ['nothing for an echo of the clock', () => dated(Date.now()), undefined],
])('first sight takes %s', async (_, route, expected) => {
  const { crawl, lastmodOf } = await onePage(route);
  await crawl();
  expect(lastmodOf('/a')).toBe(expected);
});

test('a file saved a second ago is believed', async () => {
  const saved = http(Date.now());
  const { crawl, lastmodOf } = await onePage(dated(saved));
  await crawl();
  expect(Date.parse(lastmodOf('/a'))).toBe(Date.parse(saved));
});

test.each([
  ['stays after a redeploy', dated(NEW), MIDDLE],
  ['stays when only the frame changes', dated(NEW, html('<nav>N</nav>Text<script>1</script><!-- x -->')), MIDDLE],
  ['takes a newer date with new text', dated(NEW, html('Other')), NEW],
  ['takes a newer date with a new title', dated(NEW, html('Text', '', 'Other')), NEW],
  ['is the time seen when the date is older', dated(OLD, html('Other')), TONIGHT],
  ['is the time seen when the date is not credible', dated('2999-01-01', html('Other')), TONIGHT],
  ['is the time seen when there is no date', html('Other'), TONIGHT],
])('on a later run the date %s', async (_, route, expected) => {
  setDate(TONIGHT);
  const { site, crawl, lastmodOf } = await onePage(dated(MIDDLE));
  await crawl();
  site.routes['/a'] = route;
  expect((await crawl()).changed).toBe(expected === MIDDLE ? 0 : 1);
  setDate('2024-05-02');
  await crawl();
  expect(lastmodOf('/a')).toBe(expected);
});

test('header copies any parsable header, and none writes no date', async () => {
  const { crawl, lastmodOf } = await onePage(dated('1980-01-01T00:00:00Z', ownMeta(NEW)));
  await crawl({ lastmod: 'header' });
  expect(lastmodOf('/a')).toBe('1980-01-01T00:00:00Z');
  await crawl({ lastmod: 'none' });
  expect(lastmodOf('/a')).toBeUndefined();
});

test('a content selector names what counts, and changing it moves no date', async () => {
  const page = (time, story, advert) => dated(time, html(`<p id="story">${story}</p><p>${advert}</p>`));
  const { site, crawl, lastmodOf } = await onePage(page(OLD, 'One', 'Buy'));
  const selected = { contentSelector: '#story' };
  await crawl();
  expect((await crawl(selected)).changed).toBe(0);
  site.routes['/a'] = page(MIDDLE, 'One', 'Sell');
  await crawl(selected);
  expect(lastmodOf('/a')).toBe(OLD);
  site.routes['/a'] = page(NEW, 'Two', 'Sell');
  await crawl(selected);
  expect((await crawl()).changed).toBe(0);
  expect(lastmodOf('/a')).toBe(NEW);
});

test('changefreq auto follows the changes seen, else the age', async () => {
  const { site, space, crawl } = await linkedSite(['/busy', '/old'], { '/old': dated(OLD) });
  for (const day of [1, 2, 3]) {
    setDate(`2024-05-0${day}`);
    site.routes['/busy'] = html(`Day ${day}`);
    await crawl({ changefreq: 'auto' });
  }
  expect(space.entries().map(({ changefreq }) => changefreq)).toEqual([undefined, 'daily', 'yearly']);
});

test('for each setting, the first matching rule that has it wins', async () => {
  const { space, crawl } = await linkedSite(['/a/x', '/a/y'], { '/a/x': dated(OLD), '/a/y': dated(OLD) });
  const rules = [
    { match: '/a/x$', priority: 0, lastmod: 'none' },
    { match: '/a/', priority: 0.8, changefreq: 'daily' },
  ];
  await crawl({ rules, priority: 'auto' });
  expect(space.entries().map((each) => [each.lastmod, each.changefreq, Number(each.priority)])).toEqual([
    [undefined, undefined, 1],
    [undefined, 'daily', 0],
    [OLD, 'daily', 0.8],
  ]);
});
