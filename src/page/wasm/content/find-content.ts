// Which of a page's blocks are its content.
import { Outline, TextBlock } from '../html/outline';
import { isBlank } from './block-hash';
import { isPrice } from './block-kinds';
import { withoutHinted } from './hinted';
import { isListing } from './listing';
import { mainHeadingOf } from './main-heading';
import { sizeOf } from './measures';
import { withoutUnhinted } from './unhinted';

export class Content {
  constructor(
    public blocks: TextBlock[],
    public heading: TextBlock | null,
    /** Most of it is links to other pages, or their summaries. */
    public isListing: bool,
  ) {}
}

/** A listing's links are its content, but not those that only move within the page, such as "Jump to search". */
function withoutJumpLinks(blocks: TextBlock[]): TextBlock[] {
  const others = blocks.filter((block) => block.jumpLinkBytes < sizeOf(block));
  return others.length > 0 ? others : blocks;
}

export function contentOf(outline: Outline, titleLength: i32): Content {
  const regions = outline.regions;
  const pageBlocks = outline.blocks.filter((block) => !isBlank(block));
  for (let i = 0; i < pageBlocks.length; i++) pageBlocks[i].isPrice = isPrice(pageBlocks[i]);
  const heading = mainHeadingOf(pageBlocks, titleLength);
  const blocks = withoutHinted(regions, pageBlocks, heading);
  if (isListing(regions, blocks)) return new Content(withoutJumpLinks(blocks), heading, true);
  return new Content(withoutUnhinted(regions, blocks, pageBlocks, heading), heading, false);
}
