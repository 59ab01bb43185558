// What a page's text says of the page: its dates, and whether it is whole, an error page or a gate.

import type { DocumentPage, PageUrl } from '../model/page.ts';
import type { Reply } from '../model/reply.ts';
import { hashOfText } from './content/block-hash.ts';
import type { Content } from './content/find-content.ts';
import { readStatedDates } from './dates/stated-dates.ts';
import { errorTitleOf } from './error-title.ts';
import { asksForPassword, gateOf } from './gate.ts';
import type { Scan } from './html/scanner.ts';
import { purposeOf, signInFieldsOf } from './purpose.ts';
import { headingOf } from './titles.ts';

/** A page with more text than this is told from others by its text. */
const MAX_BYTES_BESIDE_PICTURES = 2000;

/** `page` must already have its `title` and `shell`. `utf8` is what was scanned. */
export function addTextFacts(
  url: PageUrl,
  page: DocumentPage,
  scan: Scan,
  content: Content,
  utf8: Buffer,
  reply: Reply,
): void {
  const { modified, published } = readStatedDates(scan, content, utf8, reply);
  const heading = headingOf(scan);
  page.ownDate = modified;
  page.publishedDate = published;
  page.endsProperly = scan.ending === 'proper' || undefined;
  // A page that we truncated at the size limit did not break off.
  page.endsOpen = (scan.ending === 'open' && !reply.truncated) || undefined;
  page.textBytes = content.bytes;
  page.headingHash = heading === '' ? undefined : hashOfText(heading);
  page.isListing = content.isListing || undefined;
  page.picturesHash = (content.bytes <= MAX_BYTES_BESIDE_PICTURES && scan.picturesHash) || undefined;
  page.passwordFields = (!published && signInFieldsOf(scan)) || undefined;
  page.purpose = page.shell || published ? undefined : purposeOf(url, scan, heading, content);
  page.gate = gateOf(scan, heading);
  if (asksForPassword(scan)) page.asksForPassword = true;
  // A shell's title is a placeholder, and a dated post may be called anything.
  page.errorTitle = page.shell || published ? undefined : errorTitleOf(page.title ?? '', heading, content);
}
