import { expect, test } from 'vitest';
import { blocksOf, counts, paragraph, STORY } from './samples.js';

const post = (inside, outside = '') =>
  `<title>Story</title><main><article>${STORY}</article>${inside}</main>${outside}`;
const inPost = (html) => post('').replace('</h1>', `</h1>${paragraph('dew')}${html}`);
const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('');
const item = (title) => `<article><h2><a href="/a">${title}</a></h2>${paragraph('a summary')}</article>`;

test.each([
  ['navigation', inPost('<nav>Next: WORD</nav>')],
  ['a role', inPost('<div role="complementary">WORD</div>')],
  ['a class', inPost('<div class="box related-posts">WORD</div>')],
  ['a class in camel case', inPost('<div class=postSidebar>WORD</div>')],
  ['an id', inPost("<div id='sharebar'>WORD</div>")],
  ['a byline', inPost('<div class="entry-meta">By WORD</div>')],
  ['text outside main', post('', paragraph('WORD'))],
  ['a long footer beside a short main', `<main>Hello</main><footer>${paragraph('WORD')}</footer>`],
  ['the header above the heading', `<header>WORD</header>${STORY}`],
  ['a list of links after the prose', `${STORY}<ul><li><a href="/a">More on WORD</a></ul>`],
  ['the heading of such a list', `${STORY}<h2>More on WORD</h2><ul><li><a href="/a">Hats</a></ul>`],
  ['the label of a box of links', `${STORY}<div><p>WORD:</p><a href="/a">Hats, boots and gloves</a></div>`],
  ['summaries of other posts', post(`<div>${item('WORD') + item('Two') + item('Three')}</div>`)],
  ['a column beside the article', `<div><div>${STORY}</div><div>WORD</div></div>`],
  [
    'comments longer than their post',
    `<h1>A</h1>${paragraph('a')}<div id="comments">WORD${repeat(9, paragraph)}</div>`,
  ],
  [
    'the price of a related product',
    post('<div class="related"><p><a href="/b">Boots</a><p class="price">WORD $9</div>'),
  ],
  ['the text of a time', inPost('<p>Seen <time datetime="2024-01-02">WORD ago</time></p>')],
  ['a template', inPost('<template><p>WORD</p></template>')],
  [
    'a streamed segment of the footer',
    post('', '<footer><template id="B:1"></template></footer><div hidden id="S:1">WORD</div>'),
  ],
])('%s is no content', (_, html) => {
  expect(counts(html)).toBe(false);
});

test.each([
  ['the title', `<title>WORD | Site</title>${STORY}`],
  ['a short line', inPost('<p>WORD</p>')],
  ['a last short line', `${STORY}<p>WORD</p>`],
  ['a subheading', inPost('<h2>WORD</h2>')],
  ['a link in the midst of prose', inPost('<ul><li><a href="/a">WORD</a></ul>')],
  ['a heading that links to itself', `${STORY}<h2><a href="#end">WORD</a></h2><p>End</p>`],
  ["an article's header", `<article><header><h1>Story</h1><p>WORD</p></header>${paragraph('a')}</article>`],
  [
    'a short section after a long one',
    `<h1>Tool</h1><section>${repeat(9, paragraph)}</section><section>WORD</section>`,
  ],
  ['a class that only starts like a hint', inPost('<div class="address naval commentary">WORD</div>')],
  ['a class that only describes its element', inPost('<div class="has-sidebar category-social">WORD</div>')],
  ['a hinted wrapper with most of the text', `<div class="sidebar-layout">${paragraph('WORD')}</div><p>Bye</p>`],
  ['a navigation element that is never closed', `<nav><a href="/">Home</a>${paragraph('WORD')}`],
  ['a page built of widgets', `<h1>A</h1>${repeat(4, (i) => `<div class="widget">${paragraph(i || 'WORD')}</div>`)}`],
  ["a forum's posts", `<h1>A</h1>${repeat(4, (i) => `<div class="comment">${paragraph(i || 'WORD')}</div>`)}`],
  ['text after a main that has only a heading', `<main><h1>A</h1></main>${paragraph('WORD')}`],
  ["the title of a listing's item", `<main><h1>Blog</h1>${item('One') + item('Two') + item('WORD')}</main>`],
  [
    'a link on a page of links',
    `<h1>Index</h1><ul>${repeat(5, (i) => `<li><a href="/${i}">Page ${i || 'WORD'}</a>`)}</ul>`,
  ],
  ['a table of contents that is the whole page', '<main><h1>Guide</h1><nav><a href="/a">Chapter WORD</a></nav></main>'],
  ['a price in a box beside the description', post('<aside><p class="price">WORD $9</p><button>Buy</button></aside>')],
  ["a time's datetime", inPost('<p>Seen <time datetime="WORD">lately</time></p>')],
  ['declarative shadow DOM', inPost('<x-card><template shadowrootmode="open"><p>WORD</p></template></x-card>')],
  ['the end of a page with too many elements', `<nav>${'<div>a</div>'.repeat(60_000)}</nav>${paragraph('WORD')}`],
])('%s is content', (_, html) => {
  expect(counts(html)).toBe(true);
});

test('a page has the same content whether React streams it or not', () => {
  const fallback = '<!--$?--><template id="B:0"></template><p>Loading</p><!--/$-->';
  const streamed = `<main>${fallback}</main><footer>Shop</footer><div hidden id="S:0">${STORY}</div>`;
  expect(blocksOf(streamed)).toEqual(blocksOf(`<main><!--$-->${STORY}<!--/$--></main><footer>Shop</footer>`));
  expect(blocksOf(streamed)).toHaveLength(6);
});
