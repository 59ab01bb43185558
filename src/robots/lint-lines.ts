// Problems that one line of a robots.txt shows by itself.

import { type ProblemList, quoted } from '../model/problem-list.ts';
import { isFullUrl, parseHttpUrl } from '../url/normalise.ts';
import { isRule, type RobotsLine } from './lines.ts';
import { agentToken } from './rules.ts';

/** Gives the one of `words` that `typed` may be a typo of. */
export type Suggest = (typed: string, words: readonly string[]) => string | undefined;

const KEYS = ['User-agent', 'Allow', 'Disallow', 'Sitemap', 'Crawl-delay'];
/** Outside the standard, but in use by some crawlers. */
const EXTENSIONS = new Set(['clean-param', 'content-signal', 'content-usage']);
const INVISIBLE = /[\p{Cf}\u00a0\u2000-\u200a\u202f\u3000]/u;

function lintKey({ number, text, key, writtenKey }: RobotsLine, problems: ProblemList, suggest: Suggest): void {
  const warn = (code: string, message: string, fix: string): void => problems.warn(code, number, message, fix);
  const hasColon = text.includes(':') && !/\shttps?$/.test(writtenKey);
  const written = hasColon ? writtenKey : (text.split(/\s/, 1)[0] ?? '');
  const meant = KEYS.find((name) => name.toLowerCase() === key) ?? suggest(written, KEYS);
  const effect = key === 'unknown' ? 'It is ignored.' : `Google reads it as ${meant}, but other crawlers may not.`;
  if (written.toLowerCase() === 'noindex') {
    const fix = 'Put <meta name="robots" content="noindex"> on the page, and leave it open to crawling.';
    warn('noindex', `${quoted(text)} does nothing: search engines do not read Noindex here.`, fix);
  } else if (!hasColon && meant) {
    const message = `${quoted(text)} has no colon after its key. ${text.includes(':') ? 'It is ignored.' : effect}`;
    warn('missing-colon', message, `Start the line with "${meant}: ".`);
  } else if (!hasColon) {
    warn('not-a-directive', `${quoted(text)} is not a directive. ${effect}`, 'Remove it, or start it with #.');
  } else if (meant && meant.toLowerCase() !== writtenKey) {
    const code = key === 'unknown' ? 'key-typo-ignored' : 'key-typo';
    warn(code, `The key of ${quoted(text)} is misspelled. ${effect}`, `Write "${meant}:".`);
  } else if (!meant && !EXTENSIONS.has(writtenKey)) {
    const fix = `Remove it, unless a crawler that you know of needs it. The usual keys are ${KEYS.join(', ')}.`;
    warn('unknown-directive', `${quoted(text)} is not a directive that Google or Bing reads.`, fix);
  }
}

function lintValue(line: RobotsLine, problems: ProblemList): void {
  const { number, text, key, value } = line;
  const warn = (code: string, problem: string, fix: string): void =>
    problems.warn(code, number, `${quoted(text)} ${problem}.`, fix);
  if (isRule(line) && /^[^/*]/.test(value)) {
    warn('pattern-start', 'matches nothing', 'Start the pattern with / or *, with no host and no quotes.');
  } else if (isRule(line) && /\s[/*]/.test(value)) {
    warn('several-patterns', 'is read as one path with a space in it', 'Give each path a line of its own.');
  } else if (key === 'sitemap' && text.includes(':') && !(isFullUrl(value) && parseHttpUrl(value))) {
    warn('sitemap-relative', 'does not give a full URL', 'Write it as Sitemap: https://example.com/sitemap.xml.');
  } else if (key === 'user-agent' && agentToken(value) === '') {
    warn('agent-unreadable', 'names no crawler for Google', 'Give * or a name that starts with a letter.');
  } else if (key === 'user-agent' && /^[\w*-]+,|\s(?:dis)?allow:/i.test(value)) {
    warn('agent-extra', 'is read only up to its first name', 'Give each crawler and each rule a line of its own.');
  } else if (key === 'crawl-delay' && !/^(?:\d+(?:\.\d*)?|\.\d+)$/.test(value)) {
    warn('crawl-delay-invalid', 'is not a number of seconds', 'Write it as Crawl-delay: 5, or remove it.');
  }
}

export function lintLine(line: RobotsLine, problems: ProblemList, suggest: Suggest): void {
  const invisible = INVISIBLE.exec(line.text)?.[0].codePointAt(0);
  if (invisible !== undefined) {
    const name = `U+${invisible.toString(16).toUpperCase().padStart(4, '0')}`;
    const message = `${quoted(line.text)} holds the invisible character ${name}, which crawlers take as part of the text.`;
    problems.warn('invisible-character', line.number, message, 'Type the line again, with plain spaces.');
    return;
  }
  lintKey(line, problems, suggest);
  // Without its own colon, a Sitemap line is split at the URL's.
  if (!/\shttps?$/.test(line.writtenKey)) lintValue(line, problems);
}
