// `_redirects`, as Netlify and Cloudflare Pages read it.
import { parseHttpUrl } from '../../url/normalise.ts';
import {
  type Captures,
  compileRulePattern,
  fillIn,
  isAddress,
  mounted,
  type RuleContext,
  RuleIndex,
  type RulePattern,
  ruleLines,
} from './rule-pattern.ts';

export interface RedirectRule {
  line: number;
  pattern: RulePattern;
  /** The parameters that a request must have, each with a value or a `:placeholder`. */
  params: string[][];
  to: string;
  status: number;
  /** It applies even where a file has that path. */
  isForced: boolean;
  /** It is only for visitors of some country or language, or with some cookie or role. */
  conditions: string[];
}

const STATUS = /^([2-5]\d\d)(!?)$/;
const CONDITION = /^(country|language|role|cookie|sign(?:ed)?)=./i;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

function cloudflareProblemOf({ params, conditions, isForced, status, to }: RedirectRule, from: string): string | false {
  if (params.length > 0 || conditions.length > 0) return 'Cloudflare matches no query, country, language or cookie';
  if (!from.startsWith('/')) return 'Cloudflare matches no host name';
  if (isForced) return 'Cloudflare takes no ! after a status';
  if (status === 200) return !to.startsWith('/') && 'Cloudflare is no proxy for another site';
  return !REDIRECT_STATUSES.includes(status) && `Cloudflare takes no status ${status}`;
}

/** A line is `from [param=value…] to [status[!]] [condition=value…]`. Gives the problem in words when it is not. */
function parseRule(line: number, text: string, context: RuleContext): RedirectRule | string {
  const [from = '', ...words] = text.replace(/\s#.*/, '').trim().split(/\s+/);
  const pattern = compileRulePattern(from, context);
  if (typeof pattern === 'string') return pattern;
  const paramCount = words.findIndex((word) => isAddress(word) || !word.includes('='));
  const params = words.splice(0, Math.max(0, paramCount)).map((word) => word.split('='));
  // A rule for a role may leave its destination out.
  const isRoleGate = STATUS.test(words[0] ?? '') && words.some((word) => /^role=/i.test(word));
  const to = isRoleGate ? from : words.shift();
  if (to === undefined) return 'it has no destination';
  if (!isAddress(to) || !parseHttpUrl(fillIn(to, { splat: '' }), 'https://host'))
    return 'its destination must be a path that starts with /, or a full URL';
  const [written, status, force] = STATUS.exec(words[0] ?? '') ?? [];
  const options = words.slice(written ? 1 : 0);
  if (!options.every((word) => CONDITION.test(word)))
    return 'only a status such as 301, and conditions such as Language=de, may follow the destination';
  const isCloudflare = context.dialect === 'cloudflare';
  const rule: RedirectRule = {
    line,
    pattern,
    params,
    to: mounted(to, context.mountPath),
    status: Number(status ?? (isCloudflare ? 302 : 301)),
    isForced: force === '!',
    conditions: options.map((word) => word.toLowerCase()).filter((word) => !word.startsWith('sign')),
  };
  if (rule.status > 200 && rule.status < 400 && !REDIRECT_STATUSES.includes(rule.status))
    return `${rule.status} is no status for a redirect or a rewrite`;
  return isCloudflare ? cloudflareProblemOf(rule, from) || { ...rule, isForced: true } : rule;
}

/** A rule with parameters matches a query that has exactly those. */
function matchParams(params: string[][], query: URLSearchParams): Captures | undefined {
  const captures: Captures = {};
  if (params.length > 0 && query.size !== params.length) return undefined;
  for (const [name = '', wanted = ''] of params) {
    const value = query.get(name);
    if (value === null || (!wanted.startsWith(':') && value !== wanted)) return undefined;
    if (wanted.startsWith(':')) captures[wanted.slice(1)] = encodeURIComponent(value);
  }
  return captures;
}

export interface AppliedRule {
  line: number;
  status: number;
  to: URL;
}

export class RedirectRules {
  readonly all: RedirectRule[] = [];
  readonly #index = new RuleIndex<RedirectRule>();

  constructor(text: string, context: RuleContext) {
    for (const [line, written] of ruleLines(text)) {
      const rule = parseRule(line, written, context);
      if (typeof rule === 'string') context.reject(line, rule);
      else this.all.push(rule);
    }
    for (const rule of this.all) this.#index.add(rule);
  }

  /** The first rule that applies to a crawler, which has no cookie, role or language. */
  find(origin: string, path: string, query: string, hasFile: boolean): AppliedRule | undefined {
    let closed: AppliedRule | undefined;
    for (const [rule, ofPath] of this.#index.matching(origin, path)) {
      const { line, status, params, conditions, isForced } = rule;
      const ofQuery = (isForced || !hasFile) && matchParams(params, new URLSearchParams(query));
      const to = ofQuery && parseHttpUrl(fillIn(rule.to, { ...ofPath, ...ofQuery }), origin);
      if (!to) continue;
      if (status === 200 && conditions.some((each) => each.startsWith('role='))) closed ??= { line, status: 404, to };
      if (conditions.length > 0) continue;
      if (params.length === 0) to.search ||= query;
      // `/a /a/ 301!` is meant to add a slash, though its pattern matches both forms.
      if (status >= 300 && status < 400 && to.href === origin + path + query) continue;
      return { line, status, to };
    }
    return closed;
  }
}
