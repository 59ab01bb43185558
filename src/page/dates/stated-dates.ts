// The dates that a page states for itself.
import type { ClaimedDate } from '../../model/page.ts';
import type { Reply } from '../../model/reply.ts';
import { findWrittenDay } from '../../text/written-dates.ts';
import { claimDate } from '../claimed-date.ts';
import type { Content } from '../content/find-content.ts';
import type { Scan } from '../html/scanner.ts';
import { readDeclaredDates } from './declared-dates.ts';
import { readMarkedDates } from './marked-dates.ts';

export interface StatedDates {
  modified?: ClaimedDate;
  published?: ClaimedDate;
}

const MAX_DATE_LENGTH = 60;

function credibleDates(texts: string[], reply: Reply): ClaimedDate[] {
  if (texts.length === 0) return [];
  const short = texts.filter((text) => text.length <= MAX_DATE_LENGTH);
  const dates = short.flatMap((text) => claimDate(text, reply) ?? claimDate(findWrittenDay(text), reply) ?? []);
  return dates.filter((date) => date.trust !== 'not-credible');
}

/** Compares the dates as strings. On the same day, one with a time sorts after one without, so the more exact wins. */
const later = (one: ClaimedDate, other: ClaimedDate): ClaimedDate => (other.value > one.value ? other : one);

export function readStatedDates(scan: Scan, content: Content, page: Buffer, reply: Reply): StatedDates {
  const declared = readDeclaredDates(scan.elements, scan.title);
  const marked = readMarkedDates(scan.dates, content, page, reply.receivedAtMs);
  const [published] = credibleDates([...declared.published, ...marked.published, ...declared.created], reply);
  const updates = credibleDates([...declared.modified, ...marked.modified], reply);
  if (updates.length === 0) return { published };
  const modified = updates.reduce(later);
  // A scheduled post is last saved before it is published, so its modification date can be the earlier of the two.
  return { modified: published?.trust === 'credible' ? later(modified, published) : modified, published };
}
