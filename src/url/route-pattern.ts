// Patterns with placeholders, such as route:/{digits}/{segment}$. They need a prefix of their own, because in
// a plain pattern every character but * and the final $ stands for itself.
import { normaliseEscapes } from './normalise.ts';
import { escapeWildcards } from './wildcards.ts';

export const ROUTE_PREFIX = 'route:';

const TOKEN = /(\*|\{digits\}|\{segment\})/;

/** Takes the positions in `path` that the pattern has reached so far, and marks in `to` those that it reaches next. */
type Step = (path: string, from: Uint8Array, to: Uint8Array) => void;

/** The digits of an escape such as %20 are no number. */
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
    for (let at = 0; at <= path.length; at++) {
      if (from[at] && path.startsWith(text, at)) to[at + text.length] = 1;
    }
  };
}

const WILDCARDS = new Map<string, Step>([
  ['*', (_, from, to) => to.fill(1, from.indexOf(1))],
  ['{digits}', oneOrMore(isDigitAt)],
  ['{segment}', oneOrMore(isInSegmentAt)],
]);

const normaliseLiteral = (text: string): string => escapeWildcards(normaliseEscapes(text));

/** Whether `route`, which is what follows the prefix, starts as a path does and has no unknown placeholder. */
export const isValidRoute = (route: string): boolean =>
  /^[/*]/.test(route) && route.split(TOKEN).every((token) => WILDCARDS.has(token) || !/[{}]/.test(token));

/** Each token takes one pass over the path, with no backtracking, so the time is linear in the path's length. */
export function compileRoute(route: string): (path: string) => boolean {
  const anchored = route.endsWith('$');
  const [first = '', ...tokens] = (anchored ? route.slice(0, -1) : route).split(TOKEN);
  const start = normaliseLiteral(first);
  const steps = tokens.filter(Boolean).map((token) => WILDCARDS.get(token) ?? literal(normaliseLiteral(token)));
  return (written) => {
    const path = escapeWildcards(written);
    if (!path.startsWith(start)) return false;
    let reached = new Uint8Array(path.length + 1);
    reached[start.length] = 1;
    for (const step of steps) {
      const next = new Uint8Array(path.length + 1);
      step(path, reached, next);
      if (!next.includes(1)) return false;
      reached = next;
    }
    return !anchored || reached[path.length] === 1;
  };
}
