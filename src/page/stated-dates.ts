// The dates that a page states for itself.
import type { ClaimedDate } from '../model/page.ts';
import type { Reply } from '../model/reply.ts';
import { claimDate } from './claimed-date.ts';
import type { Content } from './content/find-content.ts';
import type { DateElement } from './html/outline.ts';
import type { Scan } from './html/scanner.ts';
import { hasType, metaContent, textIn, thingsOf } from './structured-data.ts';

export interface StatedDates {
  modified?: ClaimedDate;
  published?: ClaimedDate;
}

/** Types whose dates are not the page's. */
const NOT_THE_PAGE = /^(?:Comment|Review|Answer|WebSite|Organization|Person|ImageObject|VideoObject)$/;

const marksOf = ({ attributes }: DateElement): string => `${attributes.class} ${attributes.itemprop}`;
const writtenIn = ({ attributes, text }: DateElement): string => attributes.datetime ?? attributes.content ?? text;

export function readStatedDates({ elements, outline }: Scan, content: Content, reply: Reply): StatedDates {
  const credible = (texts: (string | undefined)[]): ClaimedDate[] =>
    texts.flatMap((text) => claimDate(text, reply) ?? []).filter((date) => date.trust !== 'not-credible');
  const things = thingsOf(elements).filter((thing) => !hasType(thing, NOT_THE_PAGE));
  const marked = content.isListing ? [] : outline.dates.filter(({ region }) => !content.leftOut[region.index]);
  const updates = marked.filter((date) => /modified|updated/i.test(marksOf(date)) && !/published/i.test(marksOf(date)));
  const modified = credible([
    ...things.map((thing) => textIn(thing.dateModified)),
    metaContent(elements, 'article:modified_time'),
    ...updates.map(writtenIn),
  ]);
  const published = credible([
    ...things.map((thing) => textIn(thing.datePublished)),
    metaContent(elements, 'article:published_time'),
    ...marked.filter((date) => /published/i.test(marksOf(date))).map(writtenIn),
  ]);
  return { modified: modified[0], published: published[0] };
}
