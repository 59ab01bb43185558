// Whether a date stands with the page's own heading, and not with a comment or another page's title.

import { HINT } from '../html/hints';
import { Outline, Region } from '../html/outline';
import { placeDate } from '../scan-events';
import { Content } from './find-content';
import { isHeading, isLink } from './measures';
import { blocksBesides, countLinks, RegionSet, RegionSums, regionsAround } from './regions';

/** How far up from a date its place is judged. */
const MAX_DEPTH = 30;

function isOwnPlace(
  start: Region,
  aroundHeading: RegionSet,
  headings: RegionSums,
  links: RegionSums,
  isListing: bool,
): bool {
  let region = start;
  for (let depth = 0; region.parent && depth < MAX_DEPTH && !aroundHeading.has(region); depth++) {
    if (region.hints & HINT.comments || headings.of(region) > 0) return false;
    if (isListing && links.of(region) > 0 && !(region.hints & HINT.footer)) return false;
    if (region.hints & HINT.boilerplate && links.of(region) > 1) return false;
    region = region.parent as Region;
  }
  return true;
}

/** Tells JavaScript which of the page's dates are its own. */
export function placeDates(outline: Outline, content: Content): void {
  if (outline.dateRegions.length === 0) return;
  const regions = outline.regions;
  const aroundHeading = regionsAround(regions, content.heading);
  const uncommented = blocksBesides(outline.blocks, content.comments);
  const headings = content.heading
    ? new RegionSums(regions, uncommented, (block) => i32(isHeading(block)))
    : new RegionSums(regions, outline.blocks, (block) => i32(isHeading(block) && isLink(block)));
  const links = countLinks(regions, outline.blocks);
  for (let i = 0; i < outline.dateRegions.length; i++) {
    const region = outline.dateRegions[i];
    if (isOwnPlace(region, aroundHeading, headings, links, content.isListing))
      placeDate(i, region.index, region.tag.name);
  }
}
