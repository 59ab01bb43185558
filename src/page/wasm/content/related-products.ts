// Leaves out the other products that a product's page shows, where the markup does not say that they are others.
import { Outline, Region, TextBlock } from '../html/outline';
import { isParagraph } from './block-kinds';
import { isHeading, isLink, sizeOf } from './measures';
import { blocksOutside, RegionSet, RegionSums, regionsAround } from './regions';

const MAX_CARD_BYTES = 600;
/** With more, the page is likelier to be a category with a range of prices at its top. */
const MAX_CARDS = 24;

/** The innermost regions that have a price, and a linked heading or a linked picture with a linked name. */
function cardsOf(outline: Outline, blocks: TextBlock[], heading: TextBlock): Region[] {
  const regions = outline.regions;
  const sizes = new RegionSums(regions, blocks, sizeOf);
  const prices = new RegionSums(regions, blocks, (block) => i32(block.isPrice));
  const names = new RegionSums(regions, blocks, (block) => i32(isLink(block)));
  const titles = new RegionSums(regions, blocks, (block) => i32(isLink(block) && isHeading(block)));
  const pictured = new RegionSet(regions);
  for (let i = 0; i < outline.pictures.length; i++) {
    if (outline.pictures[i].link) pictured.addAncestry(outline.pictures[i].region);
  }
  const taken = regionsAround(regions, heading);
  const cards: Region[] = [];
  for (let index = regions.length - 1; index > heading.region.index; index--) {
    const region = regions[index];
    if (taken.has(region) || prices.of(region) === 0 || sizes.of(region) > MAX_CARD_BYTES) continue;
    if (titles.of(region) === 0 && !(names.of(region) > 0 && pictured.has(region))) continue;
    cards.push(region);
    taken.addAncestry(region);
  }
  return cards;
}

/**
 * A product's page has a price of its own under its heading, and its cards come under a later heading or after its
 * description. `isDeclaredProduct` stands in for the price, which a script may draw.
 */
export function withoutRelatedProducts(
  outline: Outline,
  blocks: TextBlock[],
  heading: TextBlock | null,
  isDeclaredProduct: bool,
): TextBlock[] {
  if (!heading || !blocks.some((block) => block.isPrice)) return blocks;
  const cards = cardsOf(outline, blocks, heading);
  if (cards.length === 0 || cards.length > MAX_CARDS) return blocks;
  const own = blocksOutside(outline.regions, blocks, cards);
  let first = 0;
  while (first < own.length && own[first] === blocks[first]) first++;

  let hasPrice = isDeclaredProduct;
  let isSetApart = false;
  for (let i = 0; i < first; i++) {
    if (own[i].index <= heading.index) continue;
    if (hasPrice && (isHeading(own[i]) || isParagraph(own[i]))) isSetApart = true;
    if (own[i].isPrice && !isLink(own[i])) hasPrice = true;
  }
  if (!isSetApart) return blocks;
  if (isHeading(own[first - 1])) own.splice(first - 1, 1);
  return own;
}
