import { expect, test } from 'vitest';
import { compileContentSelector } from '../../src/page/content-selector.ts';

test.each([
  ['text without scripts', '<p>x</p><article>a b<script>c</script></article>', 'ab'],
  ['no match', '<p>x</p>', undefined],
  ['many items with no end tag', `<article>a${'<li><br>'.repeat(3000)}`, 'a'],
  ['endless nesting', `<article>a${'<div>'.repeat(200_000)}`, undefined],
])('%s', async (_, html, text) => expect((await compileContentSelector('article'))(html)).toBe(text));

test.each(['a[', 'p:nonsense'])('%s is refused', async (selector) => {
  await expect(compileContentSelector(selector)).rejects.toThrow(/is not a CSS selector/);
});
