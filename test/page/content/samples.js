import { decodeBlocks, kindOfBlock, sumOfHashes } from '../../../src/model/blocks.ts';
import { readPage } from '../read-page.js';

/** A paragraph of about 130 letters that belongs to `topic` alone. */
export const paragraph = (topic) =>
  `<p>The notes on ${topic} run on for a while, as real writing does, and they say enough about ${topic} to be taken for the running text of a page rather than for a label.</p>`;

export const STORY = `<h1>Story</h1>${['wind', 'rain', 'snow', 'hail', 'fog'].map(paragraph).join('')}`;

export const blocksOf = (html) => [...decodeBlocks(readPage(html).blocks)];
export const kindsOf = (html) => blocksOf(html).map(kindOfBlock);

/** Whether a change of the word WORD in `html` changes the page's content. */
export const counts = (html) => sumOfHashes(blocksOf(html)) !== sumOfHashes(blocksOf(html.replaceAll('WORD', 'TERM')));
