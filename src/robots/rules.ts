// The layer in front of robots-parser: it picks the group and normalises rules and URLs.
import robotsParserModule from 'robots-parser';
import { usageError } from '../model/errors.ts';
import { normaliseEscapes, parseHttpUrl, rawPathOf } from '../url/normalise.ts';
import { escapeWildcards, normalisePattern } from '../url/pattern.ts';
import { groupLines, type RobotsGroup, type RobotsLine, readRobotsLines } from './lines.ts';

// The package's types describe a default export, while it assigns `module.exports`.
const robotsParser = robotsParserModule as unknown as typeof robotsParserModule.default;

export interface RobotsDecision {
  allowed: boolean;
  /** The number of the deciding line. Absent when no rule matches. */
  line?: number;
  /** That line's text. */
  rule?: string;
}

export interface Robots {
  /** The URLs of the `Sitemap:` lines. */
  sitemaps: string[];
  /** Whether `agent` may fetch `url`. A URL of another origin is not this file's to forbid. */
  isAllowed(url: string, agent: string): boolean;
  /** Like `isAllowed`, with the line that decides. */
  decide(url: string, agent: string): RobotsDecision;
  crawlDelaySeconds(agent: string): number | undefined;
}

/** Paths are matched inside this URL's query, where the URL parser leaves `//`, `..` and a bare `?` alone. */
const WRAPPER_URL = 'http://robots.invalid/?';
const SECONDS = /^(?:\d{1,15}(?:\.\d*)?|\.\d+)$/;

/** The product token of a `User-agent` value or of a whole browser-style string, in lower case. */
export function agentToken(agent: string): string {
  const name = /compatible; ?([\w-]+)/i.exec(agent)?.[1] ?? agent.trim();
  return /^\*(?:\s|$)/.test(name) ? '*' : (/^[a-z_-]*/i.exec(name)?.[0] ?? '').toLowerCase();
}

/** The groups that name `token`, or else those for every crawler. */
export function groupsFor(groups: RobotsGroup[], token: string): RobotsGroup[] {
  const naming = (name: string): RobotsGroup[] =>
    groups.filter(({ agents }) => agents.some(({ value }) => agentToken(value) === name));
  const named = token === '' ? [] : naming(token);
  return named.length > 0 ? named : naming('*');
}

/** For Google, allowing a folder's index file allows the folder's own address too. */
function withGoogleFolders(rules: RobotsLine[]): RobotsLine[] {
  const indexFiles = rules.filter(({ key, value }) => key === 'allow' && /\/index\.html?$/.test(value));
  return [...rules, ...indexFiles.map((rule) => ({ ...rule, value: rule.value.replace(/index\.html?$/, '$$') }))];
}

function compileRules(groups: RobotsGroup[], token: string): (path: string) => RobotsLine | undefined {
  const written = groupsFor(groups, token).flatMap((group) => group.rules.filter(({ value }) => value !== ''));
  if (written.length === 0) return () => undefined;
  const rules = token.startsWith('googlebot') ? withGoogleFolders(written) : written;
  const lines = rules.map(({ key, value }) => `${key}: /?${normalisePattern(value)}`);
  const matcher = robotsParser(WRAPPER_URL, `user-agent: *\n${lines.join('\n')}`);
  return (path) => rules[matcher.getMatchingLineNumber(WRAPPER_URL + escapeWildcards(normaliseEscapes(path))) - 2];
}

/** A `Crawl-delay` belongs to the agents named directly above it, though it ends no group. */
function crawlDelayFor(lines: RobotsLine[], token: string): number | undefined {
  const isNamed = lines.some(({ key, value }) => key === 'user-agent' && agentToken(value) === token);
  let applies = false;
  let previousKey = '';
  for (const { key, value } of lines) {
    if (key === 'user-agent')
      applies = (applies && previousKey === key) || agentToken(value) === (isNamed ? token : '*');
    if (key === 'crawl-delay' && applies && SECONDS.test(value)) return Number(value);
    if (key !== 'sitemap' && key !== 'unknown') previousKey = key;
  }
  return undefined;
}

/** Reads a robots.txt by RFC 9309. `robotsUrl` is the address that it was served from. */
export function parseRobots(content: Uint8Array | string, robotsUrl: string): Robots {
  const lines = readRobotsLines(typeof content === 'string' ? Buffer.from(content) : content);
  const groups = groupLines(lines);
  const origin = parseHttpUrl(robotsUrl)?.origin;
  if (!origin) throw usageError('parseRobots needs the address of the file, such as https://example.com/robots.txt.');
  const matchers = new Map<string, ReturnType<typeof compileRules>>();

  const decide = (url: string, agent: string): RobotsDecision => {
    const parsed = groups.length === 0 ? undefined : parseHttpUrl(url, robotsUrl);
    if (!parsed || parsed.origin !== origin || rawPathOf(parsed) === '/robots.txt') return { allowed: true };
    const matcher = matchers.get(agent) ?? compileRules(groups, agentToken(agent));
    matchers.set(agent, matcher);
    const rule = matcher(rawPathOf(parsed));
    return rule ? { allowed: rule.key === 'allow', line: rule.number, rule: rule.text } : { allowed: true };
  };

  const declared = lines.flatMap(
    ({ key, value }) => (key === 'sitemap' && value && parseHttpUrl(value, robotsUrl)?.href) || [],
  );
  return {
    sitemaps: [...new Set(declared)],
    decide,
    isAllowed: (url, agent) => decide(url, agent).allowed,
    crawlDelaySeconds: (agent) => crawlDelayFor(lines, agentToken(agent)),
  };
}

/** A decision's line, as evidence. */
export const describeRule = ({ line, rule }: RobotsDecision): string =>
  `robots.txt line ${line}, "${rule?.slice(0, 200)}"`;
