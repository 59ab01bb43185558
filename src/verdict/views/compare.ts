// Whether a URL adds anything to a page that ranks above it.

import { hashOfPassage, isHeadingPassage } from '../../model/blocks.ts';
import { isToken } from '../../url/params.ts';
import { broadShapeOf, hasToken, shapeOf } from '../../url/shapes.ts';
import type { ComparedUrl } from './candidates.ts';
import { type ShapeText, titleWithoutNumbers } from './shape-text.ts';
import type { SiteText } from './site-text.ts';
import { relateTitles, type TitleRelation, wordsIn } from './titles.ts';

/** This many lines that no other URL has are text, and no longer a heading and a label. */
const MIN_OWN_LINES = 3;
/** A page with this many blocks may have its middle folded into two, which then differ with any label. */
const MIN_BLOCKS_IF_FOLDED = 26;
const FOLDED_BLOCKS = 2;
/** The labels that a view may add to a page: these, and a date or an author's name for each passage that it shares. */
const MAX_LABELS = 4;
/** A listing with no more blocks than a heading and a pager is there for its picture. */
const MAX_LINES_BESIDE_PICTURE = 4;

/** The navigation around another shape of URL differs by this many links, such as a way back to its own index. */
const MAX_OTHER_LINKS = 2;

/** What a page shows, together with its later pages and the lists of the same title at its path. */
export interface Shown {
  lines: Set<number>;
  passages: Set<number>;
  pictures: Set<number | undefined>;
  items: Set<number>;
}

export interface Comparer {
  text: SiteText;
  shapeText: ShapeText;
  /** Whether any page above has the passage. */
  isSeen(passage: number): boolean;
  /** The pages that a URL leads to, besides its own views. */
  itemsOf(url: ComparedUrl): number[];
}

export interface Likeness {
  /** An `empty` page is one of an endless series that shows nothing. A `list` shows the same items. */
  kind: 'copy' | 'view' | 'list' | 'empty';
  /** When given, it counts only if one of these relations between URLs holds for several pages. */
  rules?: string[];
}

/** How one URL is made from another: by the words that it adds or drops, and by the sections of the two. */
function rulesBetween(url: ComparedUrl, page: ComparedUrl, title: TitleRelation): string[] {
  const wordsOf = (path: string): string[] =>
    wordsIn(path)
      .map((word) => (isToken(word) ? '*' : word.replace(/\d+/g, '')))
      .filter(Boolean);
  const [ours, theirs] = [wordsOf(url.path), wordsOf(page.path)];
  const added = [...new Set(ours.filter((word) => !theirs.includes(word)))].sort();
  const dropped = [...new Set(theirs.filter((word) => !ours.includes(word)))].sort();
  const [from, to] = [broadShapeOf(page.path), broadShapeOf(url.path)];
  const byWords = added.length > 0 ? [`+${added}`] : dropped.length > 0 ? [`-${dropped}`] : [];
  const rules = from === to ? byWords : [...byWords, `${from} > ${to}`];
  return rules.map((rule) => `${rule} ${title.kind === 'derived' ? title.addedWords : ''}`);
}

/** The URL's passages, less headings and its shape's own wording, as far as both pages' samples reach. */
function textOf(url: ComparedUrl, page: ComparedUrl, { shapeText }: Comparer): number[] {
  const limit = url.sampledUpTo === undefined ? undefined : page.sampledUpTo;
  const counts = (passage: number): boolean =>
    !isHeadingPassage(passage) && !shapeText.hasPassage(url, passage) && passage <= (limit ?? passage);
  return url.passages.filter(counts).map(hashOfPassage);
}

function hasOwnPicture(url: ComparedUrl, page: ComparedUrl, shown: Shown, hasText: boolean): boolean {
  const { picturesHash, isListing } = url.page;
  if (picturesHash === undefined || shown.pictures.has(picturesHash)) return false;
  if (isListing && url.lines.length > MAX_LINES_BESIDE_PICTURE) return false;
  // A print view has the text without the icons around it, while the photos of an album share a frame.
  return !hasText || url.listKey === page.listKey || broadShapeOf(url.path) === broadShapeOf(page.path);
}

/** For a page of an endless series, whose title, heading and labels may only echo its URL. */
function compareEndless(
  url: ComparedUrl,
  page: ComparedUrl,
  ownLines: number[],
  comparer: Comparer,
): Likeness | undefined {
  const { text, shapeText } = comparer;
  const hasOwnTitle =
    url.wider.length === 0 && !shapeText.repeatsTitle(url) && titleWithoutNumbers(url) !== titleWithoutNumbers(page);
  const folded = url.lines.length >= MIN_BLOCKS_IF_FOLDED ? FOLDED_BLOCKS : 0;
  if (hasOwnTitle || ownLines.filter((line) => text.isUnique(line)).length >= MIN_OWN_LINES + folded) return undefined;
  if (url.page.fingerprint === page.page.fingerprint) return { kind: 'copy' };
  return { kind: url.wider.length > 0 ? 'list' : 'empty' };
}

export const lastNameOf = ({ stem }: ComparedUrl): string => stem.slice(stem.lastIndexOf('/'));

const isSameSeries = (url: ComparedUrl, page: ComparedUrl): boolean =>
  url.wider.length > 0 ||
  url.listKey === page.listKey ||
  url.stem === page.stem ||
  (url.isDated && shapeOf(url.path) === shapeOf(page.path));

/** Undefined when `url` has something that `page` lacks, or when nothing shows that the two are one page. */
export function compare(url: ComparedUrl, page: ComparedUrl, shown: Shown, comparer: Comparer): Likeness | undefined {
  const { text, shapeText, isSeen, itemsOf } = comparer;
  const { isListing, shell, fingerprint, bodyHash } = url.page;
  const isSameStem = url.stem === page.stem;
  // Nothing is known of what a shell shows, or of a PDF past its start.
  if (
    (shell || url.page.type === 'pdf') &&
    (fingerprint !== page.page.fingerprint || bodyHash !== page.page.bodyHash || !isSameStem)
  )
    return undefined;

  const passages = textOf(url, page, comparer);
  if (!passages.every(isSeen) || hasOwnPicture(url, page, shown, passages.length > 0)) return undefined;
  const ownLines = url.lines.filter(
    (line) => !shown.lines.has(line) && !text.isTemplateLine(line) && !page.titleParts.includes(line),
  );
  const isLaterPage = url.listKey === page.listKey && url.number !== undefined;
  const isSameShape = broadShapeOf(url.path) === broadShapeOf(page.path);
  // Links around a listing may be drawn at random, so another view of it must have new lines with its new links.
  const countsItems = isLaterPage || url.isDated || (isListing && (isSameShape || ownLines.length > 0));
  const spare = isLaterPage || url.isDated || isSameShape ? 0 : MAX_OTHER_LINKS;
  if (countsItems && new Set(itemsOf(url).filter((item) => item !== url.id && !shown.items.has(item))).size > spare)
    return undefined;
  if (url.isEndless && isSameSeries(url, page)) return compareEndless(url, page, ownLines, comparer);
  if (isLaterPage && (url.number ?? 0) > 1 && ownLines.length > 0) return undefined;

  const title = relateTitles(url, page, text, shapeText);
  if (title.kind === 'own') return undefined;
  const shared = passages.filter((passage) => shown.passages.has(passage)).length;
  // A folder at another version has its name, and a title that differs only as the URLs do.
  const isVersion =
    hasToken(url.path) ||
    (title.kind === 'derived' && title.addedWords.length === 0 && lastNameOf(url) === lastNameOf(page) && !isSameStem);
  if (title.kind === 'derived' && shared === 0 && !isVersion) return undefined;
  const sharedLines = url.lines.filter((line) => shown.lines.has(line) && !text.isTemplateLine(line)).length;
  const sharesMostLines = sharedLines > 0 && sharedLines >= ownLines.length;
  const isNamedAlike = title.kind === 'derived' || title.isDistinctive;
  const kind = fingerprint === page.page.fingerprint ? 'copy' : isListing ? 'list' : 'view';
  const needsRule = !isSameStem || title.kind === 'derived' || (ownLines.length > 0 && !isListing);
  const likeness: Likeness = { kind, rules: needsRule ? rulesBetween(url, page, title) : undefined };
  if (kind === 'copy') return likeness;

  if (isListing) {
    // "Hats on sale" shows only items of "Hats", and is still a page.
    const showsAll = (): boolean => itemsOf(page).every((item) => item === url.id || itemsOf(url).includes(item));
    if (title.kind === 'derived' && !hasToken(url.path) && !showsAll()) return undefined;
    // A list of links to other sites has no items that we can see, only its lines.
    const hasOwnRows = ownLines.length >= MIN_OWN_LINES && ownLines.length * 2 > url.lines.length;
    return (isSameStem ? !hasOwnRows || shared > 0 : isNamedAlike || sharesMostLines) ? likeness : undefined;
  }
  const hasOnlyLabels = sharesMostLines && !ownLines.some((line) => text.isUnique(line));
  if (ownLines.length > (shared > 0 || hasOnlyLabels ? MAX_LABELS + shared : 0) || shared * 2 < passages.length)
    return undefined;
  // A post's whole text can stand on a list above it, which is no copy of it.
  const isMostOfPage = shared > 0 && shared * 2 >= page.passages.filter((passage) => !isHeadingPassage(passage)).length;
  return isNamedAlike || isMostOfPage || ((isSameStem || hasOnlyLabels) && passages.length === 0)
    ? likeness
    : undefined;
}
