// The URL patterns of `_redirects` and `_headers`: a path or a full URL, with `*` and `:placeholders`.
import { normaliseEscapes } from '../../url/normalise.ts';
import type { Dialect } from './hosts.ts';

/** What the `*` (as `splat`) and the placeholders stood for. */
export type Captures = Record<string, string>;

export interface RulePattern {
  /** The one path that it matches, without a final slash. Absent when it has wildcards. */
  literal?: string;
  /** `path` is normalised, and has no query. */
  match(origin: string, path: string): Captures | undefined;
}

/** Where the rules are read. */
export interface RuleContext {
  dialect: Dialect;
  /** The path at which the folder is published, with no trailing slash. */
  mountPath: string;
  /** Is told of each line that the host would pass over. */
  reject(line: number, problem: string): void;
}

const ORIGIN = /^https?:\/\/[^/]*/i;
const WILDCARD = /(\*|(?<=[/.]):[A-Za-z]\w*)/;
/** Each further one multiplies the time that a match can take. */
const MAX_SPLATS = 2;

export const withoutFinalSlash = (path: string): string => (path.endsWith('/') ? path.slice(0, -1) : path);

export const isAddress = (text: string): boolean => text.startsWith('/') || ORIGIN.test(text);

/** Below a base path, rules are written from the host's root or from the folder's. This gives the former. */
export const mounted = (address: string, mountPath: string): string =>
  /^\/(?!\/)/.test(address) && !`${address}/`.startsWith(`${mountPath}/`) ? mountPath + address : address;

function sourceOf(pattern: string, placeholder: string, names: string[]): string {
  const pieces = pattern.split(WILDCARD).map((piece, at) => {
    if (at % 2 === 0) return piece.replace(/[$()+.?[\\\]^{|}]/g, '\\$&');
    names.push(piece === '*' ? 'splat' : piece.slice(1));
    return piece === '*' ? '(.*)' : placeholder;
  });
  return pieces.join('');
}

/** Gives the problem in words when `written` is no pattern. */
export function compileRulePattern(written: string, { dialect, mountPath }: RuleContext): RulePattern | string {
  if (!isAddress(written)) return 'its path must start with / or https://';
  if (written.split('*').length > MAX_SPLATS + 1) return 'it has too many *';
  const host = ORIGIN.exec(written)?.[0] ?? '';
  const rest = written.slice(host.length).replace(/#.*/, '') || '/';
  const path = normaliseEscapes(host ? rest : mounted(rest, mountPath));
  const names: string[] = [];
  const hostSource = host ? sourceOf(host.toLowerCase(), '([^./]+)', names) : '';
  // Netlify matches with or without a final slash, and its `/a/*` matches `/a` too.
  const pathSource =
    dialect === 'netlify'
      ? `${sourceOf(withoutFinalSlash(path), '([^/]+)', names).replace(/\/\(\.\*\)$/, '(?:/(.*))?')}/?`
      : sourceOf(path, '([^/]+)', names);
  let expression: RegExp | undefined;
  return {
    literal: WILDCARD.test(path) ? undefined : withoutFinalSlash(path),
    match(origin, asked) {
      expression ??= new RegExp(`^${hostSource}${pathSource}$`);
      const found = expression.exec(host ? origin + asked : asked);
      return found ? Object.fromEntries(names.map((name, at) => [name, found[at + 1] ?? ''])) : undefined;
    },
  };
}

export const fillIn = (template: string, captures: Captures): string =>
  template.replace(/:([A-Za-z]\w*)/g, (whole, name) =>
    Object.hasOwn(captures, name) ? (captures[name] ?? '') : whole,
  );

/** The lines that are neither blank nor comments, trimmed, each with its number. */
export function* ruleLines(text: string): Generator<[line: number, text: string]> {
  for (const [at, line] of text.split(/\r\n|\r|\n/).entries()) {
    const trimmed = line.trim();
    if (trimmed !== '' && !trimmed.startsWith('#')) yield [at + 1, trimmed];
  }
}

/** Finds the rules for a path without trying each of the thousands that a migration leaves. */
export class RuleIndex<Rule extends { line: number; pattern: RulePattern }> {
  readonly #literals = new Map<string, Rule[]>();
  readonly #others: Rule[] = [];

  add(rule: Rule): void {
    const { literal } = rule.pattern;
    const rules = literal === undefined ? this.#others : (this.#literals.get(literal) ?? []);
    rules.push(rule);
    if (literal !== undefined) this.#literals.set(literal, rules);
  }

  /** In the order of their lines. */
  *matching(origin: string, path: string): Generator<[Rule, Captures]> {
    const literals = this.#literals.get(withoutFinalSlash(path));
    const rules = literals ? [...literals, ...this.#others].sort((a, b) => a.line - b.line) : this.#others;
    for (const rule of rules) {
      const captures = rule.pattern.match(origin, path);
      if (captures) yield [rule, captures];
    }
  }
}
