import { load } from 'cheerio';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutFragment } from '../../../src/page/html/hrefs.ts';
import { scanHtml } from '../../../src/page/html/scanner.ts';

const scan = (html, withMedia) => scanHtml(Buffer.from(html), withMedia);
const parse = (html) => load(html, { scriptingEnabled: false });
const distinct = (values) => [...new Set(values)].sort();
const joined = (part, maxLength) => fc.array(part, { maxLength, size: 'max' }).map((parts) => parts.join(''));
/** Cheerio's selectors reach into templates, whose content is not part of the page. */
function parseWithoutTemplates(html) {
  const $ = parse(html);
  $('template').remove();
  return $;
}

const ELEMENTS = `div p b nav main h1 head body noscript template script SCRIPT style title textarea xmp iframe noembed
  noframes`.split(/\s+/);
const SCRAPS = [
  ...`< > </ /> <! <? <!-- --> --!> - " ' = / & &amp; &lt é text <a <meta href= </script`.split(' '),
  ' ',
  '\n',
];
const value = joined(fc.constantFrom(...`a b / é &amp; &copy &copy= &#x41; > < --> ' " =`.split(' '), ' '), 4);
const attribute = fc
  .tuple(
    fc.constantFrom(' ', '\n', '/', ''),
    fc.constantFrom('href', 'HREF', 'name'),
    fc.constantFrom('=', ' = '),
    fc.constantFrom('"', "'", ''),
    value,
  )
  .map(([gap, name, equals, quote, text]) => gap + name + equals + quote + text + quote);
const signal = fc
  .tuple(fc.constantFrom('a', 'A', 'area', 'base', 'meta', 'link'), joined(attribute, 3))
  .map(([name, attributes]) => `<${name} ${attributes}>`);
const tag = fc.constantFrom(...ELEMENTS.flatMap((name) => [`<${name}>`, `</${name}>`, `</${name} >`]));
const soup = joined(fc.oneof(signal, tag, fc.constantFrom(...SCRAPS)), 30);

test('tag soup gives the links and elements that a full parser finds', () => {
  const property = fc.property(soup, (html) => {
    const { links, elements } = scan(html);
    const $ = parseWithoutTemplates(html);
    expect(distinct(links)).toEqual(
      distinct([...$('a[href], area[href]')].map(({ attribs }) => withoutFragment(attribs.href))),
    );
    const signals = elements.filter(({ name }) => ['base', 'meta', 'link'].includes(name));
    expect(signals.map(({ name, attributes }) => [name, { ...attributes }])).toEqual(
      [...$('base, meta, link')].map(({ name, attribs }) => [name, { ...attribs }]),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('a page that is cut off reads the same whatever was scanned before it', () => {
  const after = (earlier, html) => {
    scan(earlier);
    const { mainText, ...rest } = scan(html);
    return { ...rest, mainText: mainText.toString() };
  };
  const property = fc.property(soup, fc.nat(), (whole, cut) => {
    const start = whole.slice(0, cut % (whole.length + 1));
    expect(after(whole, start)).toEqual(after(' '.repeat(2 * whole.length), start));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

const LEAVES = [
  ...['one', 'two words', '\n', 'é', '&amp;', '&nbsp;', '&#32;', '&notit;', '1 < 2', '& ', '<br>', '<!-- <p>no -->'],
  ...['<script>"<main>"</script>', '<style>p{}</style>', '<textarea>no</textarea>', '<input value="a>b">'],
  '<svg><title>icon</title><path/></svg>',
];
const WRAPPERS = 'div span section article main nav header footer aside noscript template'.split(' ');
const { content } = fc.letrec((tie) => ({
  content: joined(fc.oneof({ maxDepth: 4 }, fc.constantFrom(...LEAVES), tie('element')), 4),
  element: fc.tuple(fc.constantFrom(...WRAPPERS), tie('content')).map(([name, inner]) => `<${name}>${inner}</${name}>`),
}));

function mainTextByParser(html) {
  const $ = parseWithoutTemplates(html);
  $('script, style, textarea, noscript').remove();
  const mains = $('main').not('main main');
  if (mains.length === 0) $('nav, header, footer, aside').remove();
  return (mains.length > 0 ? mains : $('body')).text().replace(/[ \n]/g, '');
}

test('a well-formed document gives the main text that a full parser finds', () => {
  const property = fc.property(content, (body) => {
    const html = `<!doctype html><html><head><title>Title</title></head><body>${body}</body></html>`;
    expect(scan(html).mainText.toString()).toBe(mainTextByParser(html));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each([
  '<!--><a href=yes>',
  '<!-- a --!><a href=yes>',
  '<script><!--<script></script><a href=no>--></script><a href=yes>',
  '<script src=a /><a href=no></script><a href=yes>',
  '<svg><script/><style/><title/><a xlink:href=yes /></svg>',
  '<svg><![CDATA[ > <a href=no> ]]></svg><a href=yes>',
  '<svg><p><textarea><a href=no></textarea><a href=yes>',
  '<a href=yes><plaintext></plaintext><a href=no>',
  '<a href=yes href=no><a href=no',
])('%s holds one link', (html) => expect(scan(html).links).toEqual(['yes']));

test('the title and the heading are the first of their kind', () => {
  const html = '<svg><title>Icon</title></svg><title>A &amp; <b></title><title>B</title><h1>C<i>!</i></h1><h1>D</h1>';
  expect(scan(html)).toMatchObject({ title: 'A & <b>', headingHtml: 'C<i>!</i>' });
});

test('media are reported only on request', () => {
  expect([false, true].map((withMedia) => scan('<img src=a>', { withMedia }).elements.length)).toEqual([0, 1]);
});

test('a page that makes the memory grow is read whole, and so is the next', () => {
  const large = scan(`<title>Large</title>${'<p>Some &amp; more</p>'.repeat(200_000)}<a href="/last">Last</a>`);
  expect([large.title, large.links]).toEqual(['Large', ['/last']]);
  expect(large.mainText.toString()).toBe(`${'Some&more'.repeat(200_000)}Last`);
  const small = scan('<title>Small</title><p>One &lt; two</p><a href="/only"></a>');
  expect([small.title, small.links, small.mainText.toString()]).toEqual(['Small', ['/only'], 'One<two']);
});
