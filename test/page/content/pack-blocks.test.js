import { expect, test } from 'vitest';
import { BLOCK, decodeBlocks, kindOfBlock, MAX_BLOCKS, sumOfHashes } from '../../../src/model/blocks.ts';
import { readHtml, readPdf } from '../../../src/page/document.ts';
import { createParser } from '../../../src/page/parse-reply.ts';
import { ORIGIN, PAGE_URL, reader, replyOf } from '../read-page.js';
import { blocksOf, kindsOf, paragraph } from './samples.js';

test.each([
  '<p>Tea &amp;\n  <b>cake</b></p>',
  '<div class="new-theme"><section>Tea&nbsp;&amp; ca&shy;ke</section></div><p>&nbsp;</p>',
  '<ul><li><span>Tea</span> &<br>cake</ul>',
  '<table><tr><td>Tea<td>& cake</table>',
])('a hash does not depend on the markup of %j', (html) => {
  expect(blocksOf(html)).toEqual(blocksOf('Tea & cake'));
});

test('a stored hash keeps its value from one version to the next', () => {
  expect(blocksOf('Tea & cake')).toEqual([2706350568]);
});

test.each([
  [paragraph('tea'), BLOCK.paragraph],
  ['<p>この文章は、ページの本文として読まれるのに十分な長さです。</p>', BLOCK.paragraph],
  ['<p>Page 57. No posts found.</p>', BLOCK.line],
  ['<h2>A heading stays a line however many words it may run to</h2>', BLOCK.line],
  ['<p>This page was last edited on 5 May 2020, at 10:00 in the morning.</p>', BLOCK.line],
  ['<p>Written for the weekend edition by our reporter <time>last Sunday</time></p>', BLOCK.line],
  ['<p>$12.50</p>', BLOCK.price],
  ['<p>Preis: 1.299,00&nbsp;€</p>', BLOCK.price],
  ['<p>CHF 40</p>', BLOCK.price],
  ['<p>In stock, and yours for only <span class="price">12</span></p>', BLOCK.price],
  ['<p>Free shipping over $50</p>', BLOCK.line],
  ['<p>Room 12</p>', BLOCK.line],
])('the kind of %j', (html, kind) => {
  expect(kindsOf(html)).toEqual([kind]);
});

test('a title is split at its separators, and not at a hyphen in a word', () => {
  const [name, site] = blocksOf('<title>T-shirts | Shop</title>');
  expect(blocksOf('<title>Shop – T-shirts</title>')).toEqual([site, name]);
  expect(kindOfBlock(name)).toBe(BLOCK.title);
});

const LONG = Array.from({ length: 150 }, (_, i) => (i % 3 ? paragraph(i) : `<p>Line ${i}</p>`));

test('a long page keeps a bounded list, which an edit to any block changes', () => {
  const title = '<title>a | b | c | d | e | f</title>';
  const sums = LONG.map((block, i) =>
    sumOfHashes(blocksOf(title + LONG.with(i, block.replace('<p>', '<p>x')).join(''))),
  );
  expect(new Set([...sums, sumOfHashes(blocksOf(title + LONG.join('')))]).size).toBe(LONG.length + 1);
  expect(blocksOf(title + LONG.join('')).length).toBeLessThanOrEqual(MAX_BLOCKS);
});

test.each([1, 2, 7, 12])('%i new banners at each end of a long page leave the sum of the rest alone', (count) => {
  const [banner] = blocksOf('<p>Sale</p>');
  const banners = '<p>Sale</p>'.repeat(count);
  const rest = blocksOf(banners + LONG.join('') + banners).filter((block) => block !== banner);
  expect(sumOfHashes(rest)).toBe(sumOfHashes(blocksOf(LONG.join(''))));
});

test('the text that a selector names is one block that is never template', async () => {
  const parser = await createParser({ site: { origin: ORIGIN }, contentSelector: 'nav' });
  const read = (html) => [...decodeBlocks(readHtml(PAGE_URL, replyOf(html), parser).blocks)];
  expect(read('<nav>a</nav><p>b</p>').map(kindOfBlock)).toEqual([BLOCK.price]);
  expect(read('<nav>a</nav><p>b</p>')).toEqual(read('<nav>a</nav><p>c</p>'));
  expect(read('<nav>a</nav><p>b</p>')).not.toEqual(read('<nav>c</nav><p>b</p>'));
});

test('a PDF is one paragraph', () => {
  const { blocks } = readPdf(PAGE_URL, replyOf('%PDF-1.7'), reader);
  expect([...decodeBlocks(blocks)].map(kindOfBlock)).toEqual([BLOCK.paragraph]);
});
