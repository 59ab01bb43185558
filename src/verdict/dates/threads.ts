// Where the comments are all that differs between the pages that have them, they are a thread's posts.
import { BLOCK, kindOfBlock, sumOfHashes } from '../../model/blocks.ts';
import type { PageFacts } from '../../model/facts.ts';
import { TemplateFinder } from '../template.ts';

/** Only pages with comments are compared, since a post's text also stands on its blog's archive pages. */
function findThreads(pages: PageFacts): Set<number> {
  let count = 0;
  for (const [, { comments }] of pages.latestRevisions()) if (comments.length > 0) count++;
  const finder = new TemplateFinder(count);
  // A post has other URLs, such as one for each comment or each page of comments. They count as one page.
  const seen = new Set<number>();
  for (const [, { blocks, pictures, comments }] of pages.latestRevisions()) {
    const keys = [sumOfHashes(blocks), sumOfHashes(comments)];
    if (comments.length === 0 || keys.some((key) => seen.has(key))) continue;
    for (const key of keys) seen.add(key);
    finder.add(Uint32Array.of(...blocks, ...pictures));
  }
  const isShared = finder.finishForFewPages();
  const isLabel = (block: number): boolean => kindOfBlock(block) === BLOCK.line || kindOfBlock(block) === BLOCK.title;

  const threads = new Set<number>();
  for (const [id, { blocks, pictures, comments }] of pages.latestRevisions()) {
    const text = blocks.filter((block) => !isLabel(block));
    // With no running text at all, the lines are the post, or else the page alone would have shown it to be a thread.
    if (comments.length > 0 && text.length > 0 && text.every(isShared) && pictures.every(isShared)) threads.add(id);
  }
  return threads;
}

/** A function that says whether a page's comments are its content. It reads the site when it is first called. */
export function createThreadTest(pages: PageFacts): (id: number) => boolean {
  let threads: Set<number> | undefined;
  return (id) => {
    threads ??= findThreads(pages);
    return threads.has(id);
  };
}
