// Finds the rule that decides a path, in bounded time.
import robotsParserModule from 'robots-parser';
import { normaliseEscapes } from '../url/normalise.ts';
import { escapeWildcards, normalisePattern } from '../url/pattern.ts';
import type { RobotsLine } from './lines.ts';

// The package's types describe a default export, while it assigns `module.exports`.
const robotsParser = robotsParserModule as unknown as typeof robotsParserModule.default;

/** Paths are matched inside this URL's query, where the URL parser leaves `//`, `..` and a bare `?` alone. */
const WRAPPER_URL = 'http://robots.invalid/?';
/** The most work for one URL: its length, times the wildcard rules that have to search it. */
const MAX_SEARCHED_CHARACTERS = 5_000_000;

export interface Match {
  line: RobotsLine;
  /** The limit was reached at this line, so the path is undecided. */
  overLimit?: true;
}

export type Matcher = (path: string) => Match | undefined;

interface Rule {
  line: RobotsLine;
  pattern: string;
}

interface WildcardRule extends Rule {
  prefix: string;
  pieces: string[];
  suffix: string;
}

/** The longest rule decides. Of equal ones it is an `Allow`, and then the first. */
const byPrecedence = (a: Rule, b: Rule): number =>
  b.pattern.length - a.pattern.length ||
  Number(b.line.key === 'allow') - Number(a.line.key === 'allow') ||
  a.line.number - b.line.number;

function compilePlainRules(rules: Rule[]): (path: string) => Rule | undefined {
  if (rules.length === 0) return () => undefined;
  const lines = rules.map(({ line, pattern }) => `${line.key}: /?${pattern}`);
  const parser = robotsParser(WRAPPER_URL, `user-agent: *\n${lines.join('\n')}`);
  // The parser's work grows with the path, and no rule can see further than this.
  const reach = rules.reduce((longest, { pattern }) => Math.max(longest, pattern.length), 0) + '%00'.length;
  return (path) => rules[parser.getMatchingLineNumber(WRAPPER_URL + path.slice(0, reach)) - 2];
}

function splitAtWildcards(rule: Rule): WildcardRule {
  const isAnchored = rule.pattern.endsWith('$');
  const [prefix = '', ...pieces] = rule.pattern.replace(/\$$/, '').split('*');
  const suffix = isAnchored ? (pieces.pop() ?? '') : '';
  return { ...rule, prefix, pieces: pieces.filter(Boolean), suffix };
}

/** One pass over the path. robots-parser makes one for each character of the rule. */
function matchesAfterPrefix({ prefix, pieces, suffix }: WildcardRule, path: string): boolean {
  let position = prefix.length;
  for (const piece of pieces) {
    const found = path.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return path.length - suffix.length >= position && path.endsWith(suffix);
}

export function compileMatcher(lines: RobotsLine[]): Matcher {
  const rules = lines.map((line) => ({ line, pattern: normalisePattern(line.value) }));
  const matchPlain = compilePlainRules(rules.filter(({ pattern }) => !pattern.includes('*')));
  const wildcardRules = rules
    .filter(({ pattern }) => pattern.includes('*'))
    .map(splitAtWildcards)
    .sort(byPrecedence);

  return (written) => {
    const path = escapeWildcards(normaliseEscapes(written));
    const plain = matchPlain(path);
    let searched = 0;
    for (const rule of wildcardRules) {
      if (plain && byPrecedence(plain, rule) < 0) break;
      if (!path.startsWith(rule.prefix)) continue;
      searched += path.length;
      if (searched > MAX_SEARCHED_CHARACTERS) return { line: rule.line, overLimit: true };
      if (matchesAfterPrefix(rule, path)) return rule;
    }
    return plain;
  };
}
