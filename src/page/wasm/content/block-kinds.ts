// Whether a block is a price, a paragraph or only a line.
import { byteAt, isDigit, isUpper } from '../html/bytes';
import { HINT } from '../html/hints';
import { TextBlock } from '../html/outline';
import { readsAsDatedLabel, readsAsPrice } from '../strings';
import { isHeading, isLink, sizeOf, unlinkedSizeOf } from './measures';

/** About eight words. */
const MIN_PARAGRAPH_BYTES = 40;
/** Up to this size, a block that holds a date or a byline is a label. */
const MAX_LABEL_BYTES = 160;
const MAX_PRICE_BYTES = 120;
/** Up to this size, a block is a price by its text alone. */
const MAX_UNMARKED_PRICE_BYTES = 48;
const YEAR_DIGITS = 4;
const DOLLAR = 0x24;

function hasDigitsInARow(block: TextBlock, count: i32): bool {
  let digits = 0;
  for (let at = block.start; at < block.end; at++) {
    digits = isDigit(byteAt(at)) ? digits + 1 : 0;
    if (digits === count) return true;
  }
  return false;
}

/** A quick test, before any string is made: every currency has a `$`, two capitals, `kr`, or a byte beyond ASCII. */
function mayNameCurrency(block: TextBlock): bool {
  for (let at = block.start; at < block.end; at++) {
    const byte = byteAt(at);
    const next = byteAt(at + 1);
    if (byte === DOLLAR || byte > 0x7f || (isUpper(byte) && isUpper(next)) || (byte === 0x6b && next === 0x72))
      return true;
  }
  return false;
}

function hintsOf(block: TextBlock): i32 {
  return block.inlineHints | block.region.hints;
}

export function isPrice(block: TextBlock): bool {
  if (hintsOf(block) & HINT.price) return sizeOf(block) <= MAX_PRICE_BYTES && hasDigitsInARow(block, 1);
  if (sizeOf(block) > MAX_UNMARKED_PRICE_BYTES) return false;
  return hasDigitsInARow(block, 1) && mayNameCurrency(block) && readsAsPrice(block.start, block.end);
}

/** Whether a block is running text. A change of theme does not alter such text, so a change in it is a real edit. */
export function isParagraph(block: TextBlock): bool {
  if (unlinkedSizeOf(block) < MIN_PARAGRAPH_BYTES || isHeading(block) || isLink(block)) return false;
  if (sizeOf(block) > MAX_LABEL_BYTES) return true;
  if (hintsOf(block) & (HINT.label | HINT.date)) return false;
  return !(hasDigitsInARow(block, YEAR_DIGITS) && readsAsDatedLabel(block.start, block.end));
}
