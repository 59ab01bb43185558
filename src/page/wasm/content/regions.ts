// Sums over regions, and sets of regions.
import { Region, TextBlock } from '../html/outline';
import { isLink, Measure } from './measures';

/** For each region, a number that is summed over the blocks inside it. */
export class RegionSums {
  private readonly sums: StaticArray<i32>;

  constructor(regions: Region[], blocks: TextBlock[], measure: Measure) {
    const sums = new StaticArray<i32>(regions.length);
    for (let i = 0; i < blocks.length; i++) sums[blocks[i].region.index] += measure(blocks[i]);
    for (let index = regions.length - 1; index > 0; index--)
      sums[(regions[index].parent as Region).index] += sums[index];
    this.sums = sums;
  }

  get total(): f64 {
    return this.sums[0];
  }

  of(region: Region): f64 {
    return this.sums[region.index];
  }
}

/** For each region, how many of the blocks inside it are links. */
export function countLinks(regions: Region[], blocks: TextBlock[]): RegionSums {
  return new RegionSums(regions, blocks, (block) => i32(isLink(block)));
}

export class RegionSet {
  private readonly members: StaticArray<bool>;

  constructor(private readonly regions: Region[]) {
    this.members = new StaticArray<bool>(regions.length);
  }

  has(region: Region): bool {
    return this.members[region.index];
  }

  add(region: Region): RegionSet {
    this.members[region.index] = true;
    return this;
  }

  /** Adds `region` and the regions around it, up to one that was added in this way before. */
  addAncestry(region: Region | null): RegionSet {
    let each = region;
    while (each && !this.has(each)) {
      this.add(each);
      each = each.parent;
    }
    return this;
  }

  /** Adds the regions that are inside a member. */
  addDescendants(): RegionSet {
    for (let index = 1; index < this.regions.length; index++) {
      if (this.has(this.regions[index].parent as Region)) this.members[index] = true;
    }
    return this;
  }
}

/** The regions around the main heading. */
export function regionsAround(regions: Region[], heading: TextBlock | null): RegionSet {
  return new RegionSet(regions).addAncestry(heading ? heading.region : null);
}

/** `chosen` and the regions inside them. */
export function regionsWithin(regions: Region[], chosen: Region[]): RegionSet {
  const set = new RegionSet(regions);
  for (let i = 0; i < chosen.length; i++) set.add(chosen[i]);
  return set.addDescendants();
}

export function blocksOutside(regions: Region[], blocks: TextBlock[], chosen: Region[]): TextBlock[] {
  if (chosen.length === 0) return blocks;
  const inside = regionsWithin(regions, chosen);
  const outside: TextBlock[] = [];
  for (let i = 0; i < blocks.length; i++) if (!inside.has(blocks[i].region)) outside.push(blocks[i]);
  return outside;
}

/** Those of `blocks` that are not in `part`, which is some of them in the same order. */
export function blocksBesides(blocks: TextBlock[], part: TextBlock[]): TextBlock[] {
  const others: TextBlock[] = [];
  for (let i = 0, at = 0; i < blocks.length; i++) {
    if (at < part.length && part[at] === blocks[i]) at++;
    else others.push(blocks[i]);
  }
  return others;
}

/** The blocks in `part`, and those from the main heading down to it. */
export function narrowTo(part: Region, regions: Region[], blocks: TextBlock[], heading: TextBlock | null): TextBlock[] {
  const inside = regionsWithin(regions, [part]);
  let first = 0;
  while (first < blocks.length && !inside.has(blocks[first].region)) first++;
  const start = first < blocks.length ? blocks[first].index : 0;
  const top = heading ? heading.index : start;
  const kept: TextBlock[] = [];
  for (let i = 0; i < blocks.length; i++) {
    const block = blocks[i];
    if (inside.has(block.region) || block === heading || (block.index > top && block.index < start)) kept.push(block);
  }
  return kept;
}
