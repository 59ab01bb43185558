// Checks of single values: URLs and dates.
import { DAY_MS, MAX_URL_LENGTH } from '../../model/limits.ts';
import { type ProblemList, quoted } from '../../model/problem-list.ts';
import { formatCount } from '../../model/text.ts';
import { timeOf } from '../../text/dates.ts';
import { isFullUrl, parseHttpUrl } from '../../url/normalise.ts';

export interface CheckContext {
  problems: ProblemList;
  nowMs: number;
}

/** Characters beyond ASCII are left alone: the protocol allows IRIs. */
const BREAKS_URL = /[\p{Cc} "<>]/u;
const SHOULD_BE_ESCAPED = /[[\]\\^`{|}]|%(?![0-9a-f]{2})/i;

/** Checks the URL in the element `name`, and gives it parsed if it is one. Problem codes include `name`. */
export function checkUrl(text: string, name: string, line: number, problems: ProblemList): URL | undefined {
  const url = isFullUrl(text) ? parseHttpUrl(text) : undefined;
  const code = (suffix: string): string => `${name === 'URL' ? 'url' : name.replace(/[:_ ]/g, '-')}-${suffix}`;
  const subject = (): string => `The ${name} ${quoted(text)}`;
  if (!url) {
    if (isFullUrl(text))
      problems.error(
        code('invalid'),
        line,
        `${subject()} has no valid host or port.`,
        'Correct the part between :// and the next slash.',
      );
    else
      problems.error(
        code('not-absolute'),
        line,
        `${subject()} is not a full web address.`,
        'Start it with https:// or http:// and the host name.',
      );
    return undefined;
  }
  if (text.length > MAX_URL_LENGTH) {
    const message = `${subject()} has ${formatCount(text.length)} characters.`;
    // The protocol says under 2,048, and its schema up to 2,048.
    problems.add(
      text.length > MAX_URL_LENGTH + 1 ? 'error' : 'warning',
      code('too-long'),
      line,
      message,
      'Keep it under 2,048 characters, or leave it out.',
    );
  }
  const breaking = BREAKS_URL.exec(text)?.[0];
  // Brackets are right around an IPv6 host.
  const character = breaking ?? SHOULD_BE_ESCAPED.exec(url.host[0] === '[' ? url.pathname + url.search : text)?.[0];
  if (character) {
    const message = `${subject()} holds ${character === ' ' ? 'a space' : JSON.stringify(character)}, which is not escaped.`;
    problems.add(
      breaking ? 'error' : '[]%'.includes(character) ? problems.schemaSeverity : 'warning',
      code('unescaped'),
      line,
      message,
      `Write it as ${encodeURIComponent(character)}.`,
    );
  }
  if (text.includes('&amp;')) {
    problems.warn(
      code('escaped-twice'),
      line,
      `${subject()} is escaped once too often.`,
      'Write &amp; just once in XML, and a plain & in a text sitemap.',
    );
  }
  return url;
}

const DATE = /^(\d{4})(?:-(\d\d)(?:-(\d\d)(?:T(\d\d):(\d\d)(?::(\d\d)(?:\.\d+)?)?)?(Z|[+-]\d\d:?\d\d)?)?)?$/;
const DATE_FIX = 'Write a date as 2024-07-20, or with its time and zone as 2024-07-20T14:30:00+02:00.';

/** Checks a W3C date in the element `name`, and gives its time if it has one. */
export function checkDate(text: string, name: string, line: number, context: CheckContext): number | undefined {
  const { problems, nowMs } = context;
  const [, year, month = 1, day = 1, hour, minute, second, zone] = DATE.exec(text) ?? [];
  const timeMs = year ? timeOf([year, month, day, hour, minute, second], zone) : undefined;
  const code = (suffix: string): string => `${name.replace(/[:_]/g, '-')}-${suffix}`;
  if (timeMs === undefined) {
    problems.error(code('invalid'), line, `The ${name} ${quoted(text)} is not a valid date.`, DATE_FIX);
    return undefined;
  }
  if (hour ? !zone || zone.length === 5 : zone) {
    const problem = !zone ? 'has a time but no zone' : hour ? 'has no colon in its zone' : 'has a zone but no time';
    const severity = zone?.length === 5 ? problems.schemaSeverity : 'warning';
    problems.add(severity, code('zone'), line, `The ${name} ${quoted(text)} ${problem}.`, DATE_FIX);
  }
  // These are W3C dates, which search engines read, so only a strict check reports them.
  if (
    name === 'lastmod' &&
    problems.schemaSeverity === 'error' &&
    (hour ? !second : text.length < '2024-07-20'.length)
  ) {
    const message = `The ${name} ${quoted(text)} has no ${hour ? 'seconds' : 'day'}, which the schema requires.`;
    problems.error(code('incomplete'), line, message, DATE_FIX);
  }
  // One extra day allows for any time zone, and for a clock that is a little off.
  if (timeMs > nowMs + DAY_MS && name !== 'video:expiration_date') {
    problems.warn(
      code('future'),
      line,
      `The ${name} ${quoted(text)} is in the future.`,
      'Give the true date. Search engines stop trusting dates that prove wrong.',
    );
  }
  return timeMs;
}

/** Whether `text` is a plain decimal number from `min` to `max`. */
export const isDecimalIn = (text: string, min: number, max: number): boolean =>
  /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)$/.test(text) && Number(text) >= min && Number(text) <= max;
