// What a page's text says of the page: its dates, and whether it is whole, an error page or a gate.
import type { DocumentPage } from '../model/page.ts';
import { hashOfText } from './content/block-hash.ts';
import { type DatedDocument, readStatedDates } from './dates/stated-dates.ts';
import { errorTitleOf } from './error-title.ts';
import { asksForPassword, gateOf } from './gate.ts';
import { purposeOf, signInFieldsOf } from './purpose.ts';
import { headingOf } from './titles.ts';

/** A page with more text than this is told from others by its text. */
const MAX_BYTES_BESIDE_PICTURES = 2000;

/** `page` must already have its `title` and `shell`. */
export function addTextFacts(page: DocumentPage, document: DatedDocument): void {
  const { url, scan, content, reply } = document;
  const dates = readStatedDates(document);
  const heading = headingOf(scan);
  page.ownDate = dates.ownDate;
  page.publishedDate = dates.publishedDate;
  if (dates.lastCommentDate) page.lastCommentDate = dates.lastCommentDate;
  if (dates.datesByOrder) page.datesByOrder = dates.datesByOrder;
  if (dates.dateOrder) page.dateOrder = dates.dateOrder;
  page.endsProperly = scan.ending === 'proper' || undefined;
  // A page that we truncated at the size limit did not break off.
  page.endsOpen = (scan.ending === 'open' && !reply.truncated) || undefined;
  page.textBytes = content.bytes;
  page.headingHash = heading === '' ? undefined : hashOfText(heading);
  page.isListing = content.isListing || undefined;
  page.picturesHash = (content.bytes <= MAX_BYTES_BESIDE_PICTURES && scan.picturesHash) || undefined;
  page.passwordFields = (!page.publishedDate && signInFieldsOf(scan)) || undefined;
  page.purpose = page.shell || page.publishedDate ? undefined : purposeOf(url, scan, heading, content);
  page.gate = gateOf(scan, heading);
  if (asksForPassword(scan)) page.asksForPassword = true;
  // A shell's title is a placeholder, and a dated post may be called anything.
  page.errorTitle = page.shell || page.publishedDate ? undefined : errorTitleOf(page.title ?? '', heading, content);
}
