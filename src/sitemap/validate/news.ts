import { DAY_MS } from '../../model/limits.ts';
import { quoted } from '../../model/problem-list.ts';
import { childNamed, type XmlNode } from '../read/events.ts';
import { requireFields, warnOfRetired } from './extension-fields.ts';
import { type CheckContext, checkDate } from './values.ts';

/** Two days, and one more since a date without a time counts from its midnight. */
const MAX_AGE_MS = 3 * DAY_MS;

export function checkNews(news: XmlNode, context: CheckContext): void {
  const { problems, nowMs } = context;
  const publication = childNamed(news, 'publication');
  if (publication) requireFields(publication, 'news', ['name', 'language'], problems);
  requireFields(news, 'news', [...(publication ? [] : ['publication']), 'publication_date', 'title'], problems);
  warnOfRetired(news, 'news', ['access', 'genres', 'keywords', 'stock_tickers'], problems);

  const language = publication && childNamed(publication, 'language');
  if (language && !/^(?:[a-z]{2,3}|zh-cn|zh-tw)?$/.test(language.text.trim())) {
    problems.error(
      'news-language-invalid',
      language.line,
      `The news:language ${quoted(language.text)} is not allowed.`,
      'Use two or three lower-case letters, such as en, or else zh-cn or zh-tw.',
    );
  }
  const date = childNamed(news, 'publication_date');
  if (!date?.text.trim()) return;
  const timeMs = checkDate(date.text.trim(), 'news:publication_date', date.line, context);
  if (timeMs !== undefined && timeMs < nowMs - MAX_AGE_MS) {
    problems.warn(
      'news-too-old',
      date.line,
      `The article of ${quoted(date.text)} is more than two days old.`,
      'Remove its <news:news>. The URL can stay.',
    );
  }
}
