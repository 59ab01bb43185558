// Answers that come without an error and are not the page: a block page, a cached error, a script that died halfway.
// They are told by what the page was, since no list of products can keep up.

import { BLOCK, type Blocks, keepsContent, kindOfBlock } from '../../model/blocks.ts';
import { directiveFor } from '../../model/directive.ts';
import { hasLasted } from '../../model/doubt.ts';
import type { KnownPage } from '../../model/facts.ts';
import type { DocumentPage, FailurePage, Page, PageUrl, RedirectPage, Suspicion } from '../../model/page.ts';
import { ROBOTS_TOKEN } from '../../model/product.ts';
import { partsOfTitle } from '../../text/titles.ts';
import { withoutQuery } from '../../url/normalise.ts';

/** An answer is short with this much text, or with up to the second amount if the page had over twice as much. */
const SHORT_BYTES = 500;
const SHRUNK_BYTES = 1500;
/** A page that is rewritten at about its old length, or that had only a line, was edited if it still has links. */
const SAME_LENGTH_SHARE = 0.15;
const ONE_LINE_BYTES = 100;
/** The run after these takes an answer that only this page gives for the owner's edit. */
const LONE_RUNS_DOUBTED = 2;
const PERMANENT_STATUSES = new Set([301, 308]);

export interface Answer {
  url: PageUrl;
  page: Page;
  blocks(): Blocks;
  hasLinks: boolean;
}

export interface AnswerContext {
  nowMs: number;
  /** Only an answer that is plainly broken is doubted, as in a built folder or under --force. */
  isTrusting?: boolean;
  /** What the site serves for a URL that cannot exist. That is its word that a page has gone. */
  missingPage?: DocumentPage;
}

const suspect = (message: string, suspicion: Suspicion = {}): FailurePage => ({
  kind: 'failure',
  message,
  retryable: false,
  suspicion,
});

const isShort = ({ textBytes = 0 }: DocumentPage, bytesBefore: number): boolean =>
  textBytes <= SHORT_BYTES || (textBytes <= SHRUNK_BYTES && textBytes * 2 < bytesBefore);

/** Whether it is short, and has under half of the blocks of text that the page had. */
export function hasLostText(
  page: DocumentPage,
  blocks: Blocks,
  known: Pick<KnownPage, 'blocks' | 'document'>,
): boolean {
  const text = known.blocks.filter((block) => kindOfBlock(block) !== BLOCK.title);
  const kept = text.filter((block) => blocks.includes(block));
  const paragraphsIn = (list: Blocks): number => list.filter((block) => kindOfBlock(block) === BLOCK.paragraph).length;
  const isLost = kept.length * 2 < text.length || (paragraphsIn(text) > 0 && paragraphsIn(kept) === 0);
  return isLost && isShort(page, known.document?.textBytes ?? 0);
}

/** Whether under half of the words of the old title are left, apart from a part that both have, such as the site's name. */
function hasLostTitle(before = '', after = ''): boolean {
  const [oldParts, newParts] = [partsOfTitle(before), partsOfTitle(after)];
  const wordsOf = (parts: string[], others: string[]): string[] =>
    parts.flatMap((part) => (others.includes(part) ? [] : (part.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])));
  const [oldWords, newWords] = [wordsOf(oldParts, newParts), wordsOf(newParts, oldParts)];
  if (oldWords.length === 0) return before === '' && after !== '';
  return oldWords.filter((word) => newWords.includes(word)).length * 2 < oldWords.length;
}

function isReplaced(
  page: DocumentPage,
  { blocks, hasLinks }: Answer,
  known: KnownPage,
  context: AnswerContext,
): boolean {
  const { missingPage, nowMs } = context;
  const isLikeMissing = missingPage && page.title === missingPage.title && page.headingHash === missingPage.headingHash;
  if (page.errorTitle !== undefined || page.canonical || isLikeMissing) return false;
  const [bytes, bytesBefore] = [page.textBytes ?? 0, known.document?.textBytes ?? 0];
  // What replaces a placeholder is the real page.
  if (!known.listed && bytes * 2 >= bytesBefore) return false;
  const hadOneLine = known.document !== undefined && bytesBefore < ONE_LINE_BYTES;
  const isLikeEdit = hadOneLine || Math.abs(bytes - bytesBefore) < bytesBefore * SAME_LENGTH_SHARE;
  const isNoindex = directiveFor(page.directives, 'noindex', ROBOTS_TOKEN, nowMs) !== undefined;
  if (isLikeEdit && !isNoindex && (hasLinks || !known.hasLinks)) return false;
  return hasLostTitle(known.title, page.title) && hasLostText(page, blocks(), known);
}

const mayStopShort = (page: DocumentPage): boolean => !page.endsProperly && !page.truncated;

function doubtDocument(
  page: DocumentPage,
  answer: Answer,
  known: KnownPage,
  context: AnswerContext,
): FailurePage | undefined {
  const { blocks } = answer;
  const isSame = page.fingerprint === known.content?.fingerprint;
  // A minifier drops the last end tags too, but leaves no element open and the text as it was.
  if (mayStopShort(page) && known.content?.endsProperly && (page.endsOpen || !isSame))
    return suspect('HTTP 200, but the page stops short of its usual end, as after an error in a script');
  if (isSame || context.isTrusting || page.fingerprintMethod !== known.content?.fingerprintMethod) return undefined;

  if (page.failedPart !== undefined) {
    const hasShrunk = (page.textBytes ?? 0) < (known.document?.textBytes ?? 0) * (1 - SAME_LENGTH_SHARE);
    // A part that always fails, such as an advertisement, does not explain the loss.
    const isUsual = page.failedPart === known.document?.failedPart;
    if (isUsual ? hasLostText(page, blocks(), known) : hasShrunk || !keepsContent(known.blocks, blocks()))
      return suspect(`it has lost its text, and ${page.failedPart}`, isUsual ? { likeness: page.failedPart } : {});
  }
  if (!isReplaced(page, answer, known, context)) return undefined;
  const title = page.title === undefined ? 'with no title' : `titled "${page.title}"`;
  // A block page may have a new number in its title each time.
  const likeness = (page.title ?? '').replace(/\S*\d\S*/g, '');
  return suspect(`HTTP 200, but a short answer ${title} has taken the page's place`, { likeness });
}

function doubtRedirect(url: PageUrl, page: RedirectPage): FailurePage | undefined {
  const { status, location, target } = page;
  if (PERMANENT_STATUSES.has(status)) return undefined;
  if (location === '') return suspect(`HTTP ${status} with no address, where the page was`);
  if (target) {
    const addsQuery = status === 200 && target.length > url.length && withoutQuery(target) === withoutQuery(url);
    return addsQuery
      ? suspect('a refresh to its own URL with a token, where the page was', { likeness: 'refresh' })
      : undefined;
  }
  const { host } = new URL(location);
  return suspect(`a temporary redirect to ${host}, where the page was`, { likeness: `//${host}`, redirect: page });
}

/** A quick test that spares most answers the look-up of what their page was. */
export function mayBeSuspect(page: Page): boolean {
  if (page.kind !== 'document') return page.kind === 'redirect' || page.kind === 'other-content';
  if (page.type !== 'html') return false;
  return mayStopShort(page) || page.failedPart !== undefined || (page.textBytes ?? 0) <= SHRUNK_BYTES;
}

/** The failure that stands for an answer which is not the `known` page. One that has lasted is taken as it is. */
export function doubtAnswer(
  answer: Answer,
  known: KnownPage | undefined,
  context: AnswerContext,
): FailurePage | undefined {
  const { url, page } = answer;
  if (known?.content?.fingerprint === undefined || !mayBeSuspect(page)) return undefined;
  const { doubt } = known.content;
  if (hasLasted(doubt, 'suspect', context.nowMs) || (doubt?.loneRuns ?? 0) >= LONE_RUNS_DOUBTED) return undefined;
  if (page.kind === 'document') return doubtDocument(page, answer, known, context);
  // The history outlives the page, so it does not show that the last answer was one.
  if (!known.listed && !known.document) return undefined;
  if (page.kind === 'other-content' && page.isEmpty) return suspect('HTTP 200 with an empty body');
  if (context.isTrusting) return undefined;
  if (page.kind === 'redirect') return doubtRedirect(url, page);
  if (page.kind !== 'other-content' || !/^text\/plain$|json$/.test(page.contentType)) return undefined;
  return suspect(`HTTP ${page.status}, but ${page.contentType} has taken the page's place`, {
    likeness: page.contentType,
  });
}
