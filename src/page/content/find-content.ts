// Which of a page's blocks are its content.
import type { Outline, TextBlock } from '../html/outline.ts';
import { isBlank } from './block-hash.ts';
import { withoutHinted } from './hinted.ts';
import { isListing } from './listing.ts';
import { mainHeadingOf } from './main-heading.ts';
import { withoutUnhinted } from './unhinted.ts';

export interface Content {
  blocks: TextBlock[];
  heading: TextBlock | undefined;
  /** Most of it is links to other pages, or their summaries. */
  isListing: boolean;
}

export function findContent(outline: Outline, title: string): Content {
  const { regions } = outline;
  const pageBlocks = outline.blocks.filter((block) => !isBlank(block.start, block.end));
  const heading = mainHeadingOf(pageBlocks, title);
  const blocks = withoutHinted(regions, pageBlocks, heading);
  if (isListing(regions, blocks)) return { blocks, heading, isListing: true };
  return { blocks: withoutUnhinted(regions, blocks, pageBlocks, heading), heading, isListing: false };
}
