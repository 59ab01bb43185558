// Whether a page's own content changed, once the site's template is set aside.
import { BLOCK, kindOfBlock, sumOfHashes } from '../../model/blocks.ts';
import type { BlockChange, PageFacts } from '../../model/facts.ts';
import { TemplateFinder, type TemplateTest } from '../template.ts';

export interface ContentChange {
  /** What changed of the page's own content: nothing, only labels and the like, or its text. */
  extent: 'none' | 'lines' | 'text';
  /** Each is equal for equal content, whatever the template around it. */
  keyBefore: number;
  keyAfter: number;
}

const MIN_PAGES_FOR_SITE_WIDE = 5;

const MAX_FORMER_BLOCKS = 2000;

const either =
  (first: TemplateTest, second: TemplateTest): TemplateTest =>
  (block) =>
    first(block) || second(block);

const isText = (block: number): boolean => kindOfBlock(block) === BLOCK.paragraph || kindOfBlock(block) === BLOCK.price;
const isLine = (block: number): boolean => kindOfBlock(block) === BLOCK.line;

function compare(change: BlockChange, isTemplate: TemplateTest): ContentChange {
  const before = change.before.filter((block) => !isTemplate(block));
  const after = change.after.filter((block) => !isTemplate(block));
  const keyBefore = sumOfHashes(before);
  const keyAfter = sumOfHashes(after);
  if (keyBefore === keyAfter) return { extent: 'none', keyBefore, keyAfter };

  const differs = (isOfKind: (block: number) => boolean): boolean =>
    sumOfHashes(before.filter(isOfKind)) !== sumOfHashes(after.filter(isOfKind));
  // On a page with no running text, the lines are the text. An edit replaces some, while a theme adds or drops them.
  const hasText = before.some(isText) || after.some(isText);
  const isEdited = hasText
    ? differs(isText)
    : differs(isLine) && before.filter(isLine).length === after.filter(isLine).length;
  return { extent: isEdited ? 'text' : 'lines', keyBefore, keyAfter };
}

/** Compares versions of a site's pages. Make one only when some page has changed, as it reads every page's blocks. */
export class ContentComparer {
  /** Most pages changed in this run, even with the template set aside. That is more often a new theme than an edit. */
  readonly changedSiteWide: boolean;
  /** What was template once, and is now only on pages that have not been read since, such as yesterday's banner. */
  readonly formerTemplate: number[];
  readonly #isTemplate: TemplateTest;
  readonly #isOnMostPages: TemplateTest;

  constructor(pages: PageFacts, formerTemplate: number[] = []) {
    const { listedBefore, checked } = pages.countWithBlocks();
    const earlier = new TemplateFinder(listedBefore);
    const current = new TemplateFinder(listedBefore);
    for (const { before, after } of pages.listedBlocks()) {
      earlier.add(before);
      current.add(after);
    }
    // An old banner on the pages in doubt is still a banner after others that had it have left.
    for (const { before } of pages.removedBlocks()) earlier.add(before);
    const former = new Set(formerTemplate);
    const wasTemplate = either(earlier.finish(checked), (block) => former.has(block));
    const isTemplateNow = current.finish(checked);
    this.#isTemplate = either(wasTemplate, isTemplateNow);
    this.#isOnMostPages = either(earlier.finishForMostPages(checked), current.finishForMostPages(checked));

    // What few pages were read with tonight would not pass for template among all of them.
    const isOnManyOfAll = current.finish();
    const leftOver = new Set<number>();
    const mayHaveOld = checked < listedBefore || former.size > 0;
    for (const changes of [mayHaveOld ? pages.listedBlocks() : [], pages.removedBlocks()]) {
      for (const { after } of changes) {
        for (const block of after) {
          if (leftOver.size < MAX_FORMER_BLOCKS && !isOnManyOfAll(block) && this.#isTemplate(block))
            leftOver.add(block);
        }
      }
    }
    this.formerTemplate = [...leftOver];

    let changed = 0;
    for (const change of pages.listedBlocks('changed')) {
      if (compare(change, this.#isTemplate).extent !== 'none') changed++;
    }
    this.changedSiteWide = isMost(changed, checked);
  }

  /**
   * A post's text is also on each of its archive pages, which can be enough to pass for template. So where the
   * page's own date says that it was edited, only what most pages share is set aside.
   */
  compare(change: BlockChange, ownDateMoved: boolean): ContentChange {
    const usual = compare(change, this.#isTemplate);
    return ownDateMoved && usual.extent === 'none'
      ? { ...usual, extent: compare(change, this.#isOnMostPages).extent }
      : usual;
  }
}

export const isMost = (count: number, total: number): boolean => count >= MIN_PAGES_FOR_SITE_WIDE && count > total / 2;
