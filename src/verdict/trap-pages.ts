// The pages that were fetched of a family of URLs that proved endless. Its empty or repeated ones are not listed.
// This is decided from their content and in a fixed order, so the order of the crawl cannot change the sitemap.
import { BLOCK, type Blocks, hashOfBlock, kindOfBlock } from '../model/blocks.ts';
import { SeenSet } from '../model/seen-set.ts';
import { isAddress, isContentLink, type UrlFamily } from '../url/families.ts';
import { familyOnSite } from '../url/path-filters.ts';
import type { CutFamily, SiteFacts } from './context.ts';
import { isPreferred } from './duplicates.ts';

const MIN_OWN_LINES = 3;
/** A text that this many of a family's pages have is what they say when they are empty. */
const MIN_COPIES = 3;

/**
 * Whether blocks that no other page has are content. `echoesUrl` is for pages that print their own filters, date or
 * number, so that a heading and a label of their own say nothing.
 */
export function isOwnContent(ownBlocks: Blocks, { params }: UrlFamily, echoesUrl: boolean): boolean {
  // A return address that the page prints can be as long as a paragraph.
  if (ownBlocks.length === 1 && params.some(isAddress)) return false;
  if (!echoesUrl) return ownBlocks.length > 0;
  const body = ownBlocks.filter((block) => kindOfBlock(block) !== BLOCK.title);
  return body.length >= MIN_OWN_LINES || body.some((block) => kindOfBlock(block) === BLOCK.paragraph);
}

/** What is left of a title without its page number or date. A daily comic's is its own, and an empty page's is not. */
export const wordsOfTitle = (title = ''): string => title.replace(/[\d\s]+/g, '');

interface Member {
  id: number;
  path: string;
  title: string;
  picturesHash?: number;
  family: UrlFamily;
  cut: CutFamily;
}

function countEach<Key>(keys: Iterable<Key>): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** A function that says whether a page of a list or a calendar shows an item that no earlier page of it shows. */
function createItemTest({ pages, links }: SiteFacts): (member: Member) => boolean {
  const itemsBySeries = new Map<string, Set<number>>();
  return ({ id, family }) => {
    const series = family.series?.name ?? '';
    const items = itemsBySeries.get(series) ?? new Set(pages.linksOf(links.parentOf(id) ?? 0));
    itemsBySeries.set(series, items);
    const fresh = [...pages.linksOf(id)].filter((target) => !items.has(target));
    for (const target of fresh) items.add(target);
    return fresh.some((target) => isContentLink(pages.pathOf(target), family));
  };
}

/** For each empty or repeated page of a cut family, the family's shape. */
export function findTrapPages(facts: SiteFacts): Map<number, string> {
  const { pages, links, cutFamilies, seedChain } = facts;
  const trapPages = new Map<number, string>();
  if (cutFamilies.size === 0) return trapPages;

  const seen = new SeenSet();
  const members: Member[] = [];
  const isKnown = (path: string): boolean => pages.idOf(path) !== undefined;
  for (const { id, path, page } of pages.all()) {
    if (page?.kind !== 'document' || links.isAuditOnly(id)) continue;
    const family = seedChain.includes(id) ? undefined : familyOnSite(path, isKnown);
    const cut = family && cutFamilies.get(family.shape);
    if (family && cut)
      members.push({ id, path, family, cut, title: wordsOfTitle(page.title), picturesHash: page.picturesHash });
    // A print view or an old revision may have the same text as a real page, and must not make that a repeat.
    else if (!page.canonical && !page.directives) for (const block of pages.blocksOf(id)) seen.add(hashOfBlock(block));
  }
  members.sort((a, b) => (isPreferred(a.path, b.path) ? -1 : 1));

  const titles = countEach(members.map(({ title }) => title));
  const pictures = countEach(members.flatMap(({ picturesHash }) => picturesHash ?? []));
  const copies = countEach(
    members.flatMap(({ id, family }) => (family.series ? [...new Set(pages.blocksOf(id))] : [])),
  );
  const showsNewItem = createItemTest(facts);
  for (const member of members) {
    const { id, family, cut, title, picturesHash } = member;
    const own = pages
      .blocksOf(id)
      .filter((block) => seen.add(hashOfBlock(block)) && (copies.get(block) ?? 0) < MIN_COPIES);
    const hasOwnTitle = title !== '' && titles.get(title) === 1;
    const hasOwnPictures = picturesHash !== undefined && pictures.get(picturesHash) === 1;
    const isRealPartOfSeries = cut.isSeries && (showsNewItem(member) || hasOwnTitle || hasOwnPictures);
    if (!isRealPartOfSeries && !isOwnContent(own, family, cut.echoesUrl)) trapPages.set(id, family.shape);
  }
  return trapPages;
}
