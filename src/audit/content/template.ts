// Which blocks an audit leaves out of a page's content. A block that many pages share is not always template:
// it may be the text of a group of near copies. A template also frames pages that have a text of their own.
import { type AuditFacts, MIDDLE_BLOCKS } from '../../model/audit-facts.ts';
import { BLOCK, decodeBlocks, hashOfBlock, kindOfBlock } from '../../model/blocks.ts';
import { TemplateFinder } from '../../verdict/template.ts';

/** A page with fewer words of its own is thin. */
export const MIN_WORDS = 50;
const MIN_FRAMED_PAGES = 2;
const MOST = 0.6;

export interface Template {
  isTemplate(block: number): boolean;
  /** It stands on pages that have a text of their own. */
  framesText(block: number): boolean;
}

interface SharedBlock {
  pages: number;
  pagesWithText: number;
}

/** `pages` is read twice. */
export function findTemplate(
  pages: () => Iterable<AuditFacts>,
  maxPages: number,
  seed: AuditFacts | undefined,
): Template {
  const finder = new TemplateFinder(maxPages);
  for (const { blocks } of pages()) finder.add(decodeBlocks(blocks));
  const isCommon = finder.finish();

  const shared = new Map<number, SharedBlock>();
  let pageCount = 0;
  for (const facts of pages()) {
    const common = new Set<number>();
    let ownWords = 0;
    for (const [index, block] of decodeBlocks(facts.blocks).entries()) {
      if (block !== MIDDLE_BLOCKS && isCommon(block)) common.add(hashOfBlock(block));
      else ownWords += facts.words[index] ?? 0;
    }
    for (const hash of common) {
      const counts = shared.get(hash) ?? { pages: 0, pagesWithText: 0 };
      shared.set(hash, counts);
      counts.pages++;
      if (ownWords >= MIN_WORDS) counts.pagesWithText++;
    }
    pageCount++;
  }

  const onSeed = new Set(decodeBlocks(seed?.blocks ?? '').map(hashOfBlock));
  const framesText = (block: number): boolean =>
    (shared.get(hashOfBlock(block))?.pagesWithText ?? 0) >= MIN_FRAMED_PAGES;
  const isTemplate = (block: number): boolean => {
    const counts = shared.get(hashOfBlock(block));
    if (!counts || !isCommon(block)) return false;
    if (kindOfBlock(block) !== BLOCK.paragraph || framesText(block)) return true;
    return onSeed.has(hashOfBlock(block)) && counts.pages >= pageCount * MOST;
  };
  return { isTemplate, framesText };
}
