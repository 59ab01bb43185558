// The patterns of --include, --exclude and the other options that choose URLs. A plain pattern is written as in
// robots.txt: a prefix of path and query, with `*` and a final `$`. A route, such as route:/{digits}/{segment}$, may
// also have placeholders. It needs its own prefix because braces stand for themselves in a plain pattern.
import { normaliseEscapes } from './normalise.ts';

export const ROUTE_PREFIX = 'route:';

const PLAIN_WILDCARD = /(\*)/;
const ROUTE_WILDCARD = /(\*|\{digits\}|\{segment\})/;

/** `from` marks the positions in `path` that the pattern has reached so far. A step marks in `to` where it can end. */
type Step = (path: string, from: Uint8Array, to: Uint8Array) => void;

/** Escapes `*` and `$`, which a pattern must escape to mean them literally, and `'`, which URLs write either way. */
export const escapeWildcards = (path: string): string =>
  path.replace(/['*$]/g, (special) => `%${special.charCodeAt(0).toString(16).toUpperCase()}`);

/** A path, or the text between a pattern's wildcards, in the form in which the two are compared. */
export const normaliseLiteral = (text: string): string => escapeWildcards(normaliseEscapes(text));

/** The digits of an escape such as %20 are not part of a number. */
function isDigitAt(path: string, at: number): boolean {
  const character = path.charAt(at);
  return character >= '0' && character <= '9' && path[at - 1] !== '%' && path[at - 2] !== '%';
}

const isInSegmentAt = (path: string, at: number): boolean => path[at] !== '/' && path[at] !== '?';

function oneOrMore(accepts: (path: string, at: number) => boolean): Step {
  return (path, from, to) => {
    for (let at = 0; at < path.length; at++) {
      if ((from[at] || to[at]) && accepts(path, at)) to[at + 1] = 1;
    }
  };
}

function literal(text: string): Step {
  return (path, from, to) => {
    for (let at = path.indexOf(text); at >= 0; at = path.indexOf(text, at + 1)) {
      if (from[at]) to[at + text.length] = 1;
    }
  };
}

const WILDCARDS = new Map<string, Step>([
  ['*', (_, from, to) => to.fill(1, from.indexOf(1))],
  ['{digits}', oneOrMore(isDigitAt)],
  ['{segment}', oneOrMore(isInSegmentAt)],
]);

/** Whether `route`, which is what follows the prefix, starts as a path does and has no unknown placeholder. */
export const isValidRoute = (route: string): boolean =>
  /^[/*]/.test(route) && route.split(ROUTE_WILDCARD).every((token) => WILDCARDS.has(token) || !/[{}]/.test(token));

/** Splits a pattern into the text before its first wildcard, and the wildcards and normalised texts that follow. */
export function splitPattern(
  pattern: string,
  wildcard: RegExp = PLAIN_WILDCARD,
): { prefix: string; tokens: string[]; isAnchored: boolean } {
  const isAnchored = pattern.endsWith('$');
  const [prefix = '', ...tokens] = (isAnchored ? pattern.slice(0, -1) : pattern)
    .split(wildcard)
    .map((token, at) => (at % 2 === 0 ? normaliseLiteral(token) : token));
  return { prefix, tokens: tokens.filter(Boolean), isAnchored };
}

/** Each token takes one pass over the path, with no backtracking, so the time is linear in the path's length. */
export function compilePattern(pattern: string): (path: string) => boolean {
  const { prefix, tokens, isAnchored } = pattern.startsWith(ROUTE_PREFIX)
    ? splitPattern(pattern.slice(ROUTE_PREFIX.length), ROUTE_WILDCARD)
    : splitPattern(pattern);
  const texts = tokens.filter((token) => !WILDCARDS.has(token));
  const steps = tokens.map((token) => WILDCARDS.get(token) ?? literal(token));
  return (written) => {
    const path = escapeWildcards(written);
    // Most paths fail here, before anything is allocated.
    if (!path.startsWith(prefix) || !texts.every((text) => path.includes(text))) return false;
    if (steps.length === 0) return !isAnchored || path === prefix;
    let reached = new Uint8Array(path.length + 1);
    reached[prefix.length] = 1;
    for (const step of steps) {
      const next = new Uint8Array(path.length + 1);
      step(path, reached, next);
      if (!next.includes(1)) return false;
      reached = next;
    }
    return !isAnchored || reached[path.length] === 1;
  };
}

/** A function that gives the first of `patterns` to match a path. */
export function firstMatch(patterns: readonly string[]): (path: string) => string | undefined {
  const compiled = patterns.map((pattern) => ({ pattern, matches: compilePattern(pattern) }));
  return (path) => compiled.find(({ matches }) => matches(path))?.pattern;
}
