// Reads what only an audit needs of a page.
import type { AuditFacts } from '../model/audit-facts.ts';
import { MAX_URL_LENGTH } from '../model/limits.ts';
import { shorten } from '../model/text.ts';
import type { AuditSources } from './audit-sources.ts';

const MAX_LINK_TEXT_LENGTH = 80;

export function readAuditFacts({ links }: AuditSources): AuditFacts {
  const linkTexts: Record<string, string> = {};
  for (const { path, text } of links) {
    if (path.length <= MAX_URL_LENGTH) linkTexts[path] ||= shorten(text, MAX_LINK_TEXT_LENGTH);
  }
  return { linkTexts };
}
