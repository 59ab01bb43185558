// robots.txt as lines and groups, by RFC 9309 with the leniency of Google's parser.
import { isUtf8 } from 'node:buffer';
import { MAX_ROBOTS_BYTES } from '../model/limits.ts';
import { decode } from '../text/charsets.ts';
import { fileEncoding } from '../text/text-decoder.ts';

export type RobotsKey = 'user-agent' | 'allow' | 'disallow' | 'sitemap' | 'crawl-delay' | 'unknown';

export interface RobotsLine {
  /** Counted from 1. */
  number: number;
  /** The line without its comment. */
  text: string;
  key: RobotsKey;
  /** The key as the file writes it, in lower case. */
  writtenKey: string;
  value: string;
}

export interface RobotsGroup {
  agents: RobotsLine[];
  rules: RobotsLine[];
}

const KEYS: [RegExp, RobotsKey][] = [
  [/^user[- ]?agent/, 'user-agent'],
  [/^allow/, 'allow'],
  [/^(?:disallow|dissallow|dissalow|disalow|diasllow|disallaw)/, 'disallow'],
  [/^site-?map/, 'sitemap'],
  [/^crawl[- ]?delay/, 'crawl-delay'],
];

/** In text read as Latin-1: what may be one UTF-8 character beyond ASCII, or else a single byte. */
const HIGH_BYTES = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

/** Crawlers compare bytes, so one that is not UTF-8 matches its own percent-escape. */
function escapeStrayBytes(bytes: Uint8Array): Uint8Array {
  if (isUtf8(bytes)) return bytes;
  const escaped = Buffer.from(bytes)
    .toString('latin1')
    .replace(HIGH_BYTES, (run) => {
      const character = Buffer.from(run, 'latin1');
      return isUtf8(character) ? run : character.toString('hex').toUpperCase().replace(/../g, '%$&');
    });
  return Buffer.from(escaped, 'latin1');
}

/** Which UTF-16 the file is in, if any. */
export function utf16EncodingOf(bytes: Uint8Array): string | undefined {
  const encoding = fileEncoding(bytes);
  return encoding.startsWith('utf-16') ? encoding : undefined;
}

/** The part of the file that crawlers read. */
export function textOf(bytes: Uint8Array): string {
  const kept = bytes.subarray(0, MAX_ROBOTS_BYTES);
  const utf16 = utf16EncodingOf(kept);
  const text = utf16 ? decode(kept, utf16) : decode(escapeStrayBytes(kept), 'utf-8');
  // The last line is dropped from a truncated file, because half a rule would block more than its author meant.
  return kept.length < bytes.length ? text.slice(0, Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'), 0)) : text;
}

function splitLine(text: string): [key: string, value: string] {
  const colon = text.indexOf(':');
  if (colon >= 0) return [text.slice(0, colon), text.slice(colon + 1)];
  const words = text.split(/[ \t]+/);
  return words.length === 2 ? [words[0] ?? '', words[1] ?? ''] : ['', ''];
}

/** `trim` would also drop a byte-order mark in mid-file, which Google takes as part of the key. */
function trimBlanks(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text.charCodeAt(start) <= 0x20) start++;
  while (end > start && text.charCodeAt(end - 1) <= 0x20) end--;
  return text.slice(start, end);
}

/** The lines that contain more than a comment. */
export function readRobotsLines(bytes: Uint8Array): RobotsLine[] {
  return textOf(bytes)
    .split(/\r\n|\r|\n/)
    .flatMap((line, index) => {
      const text = trimBlanks(line.split('#', 1)[0] ?? '');
      if (text === '') return [];
      const [rawKey, value] = splitLine(text);
      const writtenKey = trimBlanks(rawKey).toLowerCase();
      const key = KEYS.find(([pattern]) => pattern.test(writtenKey))?.[1] ?? 'unknown';
      return [{ number: index + 1, text, key, writtenKey, value: trimBlanks(value) }];
    });
}

export const isRule = ({ key }: RobotsLine): boolean => key === 'allow' || key === 'disallow';

/** Only a rule ends a run of `User-agent` lines. Rules before the first group are dropped. */
export function groupLines(lines: RobotsLine[]): RobotsGroup[] {
  const groups: RobotsGroup[] = [];
  for (const line of lines) {
    const current = groups.at(-1);
    if (isRule(line)) current?.rules.push(line);
    if (line.key !== 'user-agent') continue;
    if (current && current.rules.length === 0) current.agents.push(line);
    else groups.push({ agents: [line], rules: [] });
  }
  return groups;
}
