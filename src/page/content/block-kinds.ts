// Whether a block is a price, a paragraph or only a line.
import { BLOCK, type BlockKind } from '../../model/blocks.ts';
import { HINT } from '../html/hints.ts';
import type { TextBlock } from '../html/outline.ts';
import { TEXT } from '../html/page-text.ts';
import { isHeading, isLink, sizeOf, unlinkedSizeOf } from './measures.ts';

/** About eight words. */
const MIN_PARAGRAPH_BYTES = 40;
/** Up to this size, a block that holds a date or a byline is a label. */
const MAX_LABEL_BYTES = 160;
const MAX_PRICE_BYTES = 120;
/** Up to this size, a block is a price by its text alone. */
const MAX_UNMARKED_PRICE_BYTES = 48;
const CURRENCY = String.raw`(?:\p{Sc}|USD|EUR|GBP|CHF|CAD|AUD|JPY|INR|PLN|SEK|NOK|DKK|CZK|kr\.?|zł|Kč|руб\.?|円|元|원)`;
const NUMBER = String.raw`\d[\d.,'–\s-]{0,15}`;
/** One or two amounts with a word or two beside them, which "Free shipping over $50" is not. */
const PRICE = new RegExp(String.raw`^\D{0,12}(?:${CURRENCY}\s?${NUMBER}|${NUMBER}${CURRENCY}[–-]?){1,2}\D{0,12}$`, 'u');
/** As in "Posted on 5 May 2020 by Ann" or "This page was last edited on 5 May 2020". */
const DATED_LABEL = /^\D{0,40}(?:posted|published|updated|edited|modified|generated|©|copyright).{0,40}\d{4}/i;

const isCapital = (byte: number): boolean => byte >= 0x41 && byte <= 0x5a;

function hasDigit({ start, end }: TextBlock): boolean {
  for (let at = start; at < end; at++) if ((TEXT[at] as number) >= 0x30 && (TEXT[at] as number) <= 0x39) return true;
  return false;
}

/** A quick test, before any string is made: every currency has a `$`, two capitals, a `k`, or a byte beyond ASCII. */
function mayNameCurrency({ start, end }: TextBlock): boolean {
  for (let at = start; at < end; at++) {
    const byte = TEXT[at] as number;
    if (byte === 0x24 || byte === 0x6b || byte > 0x7f || (isCapital(byte) && isCapital(TEXT[at + 1] as number)))
      return true;
  }
  return false;
}

const textOf = ({ start, end }: TextBlock): string => TEXT.toString('utf8', start, end);
const hintsOf = ({ inlineHints, region }: TextBlock): number => inlineHints | region.hints;

export function isPrice(block: TextBlock): boolean {
  if (hintsOf(block) & HINT.price) return sizeOf(block) <= MAX_PRICE_BYTES && hasDigit(block);
  return (
    sizeOf(block) <= MAX_UNMARKED_PRICE_BYTES && hasDigit(block) && mayNameCurrency(block) && PRICE.test(textOf(block))
  );
}

/** Running text, which a new theme leaves alone. */
export function isParagraph(block: TextBlock): boolean {
  if (unlinkedSizeOf(block) < MIN_PARAGRAPH_BYTES || isHeading(block) || isLink(block)) return false;
  if (sizeOf(block) > MAX_LABEL_BYTES) return true;
  return !(hintsOf(block) & (HINT.label | HINT.date)) && !(hasDigit(block) && DATED_LABEL.test(textOf(block)));
}

export function kindOf(block: TextBlock): BlockKind {
  if (isPrice(block)) return BLOCK.price;
  return isParagraph(block) ? BLOCK.paragraph : BLOCK.line;
}
