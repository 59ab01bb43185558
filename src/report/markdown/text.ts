// Markdown in which a site's text stays text.
import { formatCount, shorten } from '../../model/text.ts';

const MAX_LENGTH = 400;
/** With this many items in a list, a summary stays far below the 65,536 characters of a comment on GitHub. */
export const MAX_ITEMS = 20;

/** Control characters, and those that reverse the direction of what follows. */
const oneLine = (text: string): string => shorten(text, MAX_LENGTH).replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\ufffd');

/** For whatever may hold a site's words. In a code span nothing becomes a link, a picture, a mention or HTML. */
export function code(text: string): string {
  const line = oneLine(text);
  const fence = '`'.repeat(1 + Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)));
  return fence.length === 1 ? `\`${line || ' '}\`` : `${fence} ${line} ${fence}`;
}

/** For our own sentences, which may name a tag or a pattern. */
export const prose = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>|~&#$]/g, '\\$&');

/** A heading and the first of `total` items. Nothing when there are none. */
export function section(title: string, items: string[], total: number): string[] {
  if (total === 0) return [];
  const shown = items.slice(0, MAX_ITEMS);
  const more = total > shown.length ? [`and ${formatCount(total - shown.length)} more`] : [];
  return [`### ${title} (${formatCount(total)})`, [...shown, ...more].map((item) => `- ${item}`).join('\n')];
}

export const documentOf = (blocks: string[]): string => `${blocks.join('\n\n')}\n`;
