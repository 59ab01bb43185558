import { HINT } from '../html/hints.ts';
import type { TextBlock } from '../html/outline.ts';
import { TEXT } from '../html/page-text.ts';
import { isHeading, isLink, sizeOf } from './measures.ts';

/** Only the first headings are looked at. */
const MAX_HEADINGS = 60;
const MAX_HEADING_BYTES = 400;
const MAX_DEPTH = 40;

const withoutSpace = (text: string): string => text.replace(/\s+/g, '').toLowerCase();

function isInNavigation({ region }: TextBlock): boolean {
  let each = region.parent;
  for (let depth = 0; each && depth < MAX_DEPTH && !(each.hints & HINT.main); depth++) {
    if (each.tag.name === 'nav' || each.tag.name === 'aside') return true;
    each = each.parent;
  }
  return false;
}

/** The heading of the page's own content: best an `h1` that the title repeats, and that is not the site's name. */
export function mainHeadingOf(blocks: TextBlock[], title: string): TextBlock | undefined {
  const titleText = withoutSpace(title);
  let best: TextBlock | undefined;
  let bestScore = 0;
  let seen = 0;
  for (const block of blocks) {
    if (!isHeading(block) || sizeOf(block) > MAX_HEADING_BYTES) continue;
    if (++seen > MAX_HEADINGS) break;
    const isH1 = block.region.tag.name === 'h1';
    const isInTitle =
      sizeOf(block) <= titleText.length * 3 &&
      titleText.includes(withoutSpace(TEXT.toString('utf8', block.start, block.end)));
    const titleShare = isInTitle ? Math.min(1, sizeOf(block) / titleText.length) : 0;
    // A site's name is often a linked `h1`, and the lesser part of the title.
    const score = titleShare + (isH1 && !isLink(block) ? 0.5 : 0) + (isH1 ? 0.1 : 0);
    if (score > Math.max(bestScore, 0.3) && !isInNavigation(block)) {
      best = block;
      bestScore = score;
    }
  }
  return best;
}
