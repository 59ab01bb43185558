// `_headers`, as Netlify and Cloudflare Pages read it.
import {
  compileRulePattern,
  fillIn,
  isAddress,
  type RuleContext,
  RuleIndex,
  type RulePattern,
  ruleLines,
} from './rule-pattern.ts';

interface HeaderRule {
  line: number;
  pattern: RulePattern;
  /** A header with no value is taken away. */
  headers: [name: string, value?: string][];
}

/** The others say nothing of indexing. `Basic-Auth` is Netlify's way to ask for a password. */
const RELEVANT_HEADERS = ['x-robots-tag', 'link', 'content-type', 'refresh', 'basic-auth'];
const HEADER_LINE = /^(?:!\s+([\w-]+)|([\w-]+)\s*:\s*(.*))$/;

export class HeaderRules {
  readonly #index = new RuleIndex<HeaderRule>();

  constructor(text: string, context: RuleContext) {
    let headers: HeaderRule['headers'] | undefined;
    for (const [line, written] of ruleLines(text)) {
      const [, removed, name = removed, value] = (isAddress(written) ? undefined : HEADER_LINE.exec(written)) ?? [];
      if (name !== undefined) {
        if (!headers) context.reject(line, 'a header needs a line with its path above it');
        else if (RELEVANT_HEADERS.includes(name.toLowerCase())) headers.push([name.toLowerCase(), value]);
        continue;
      }
      const hasSpace = /\s/.test(written);
      // The headers below a mistyped path must not go to the path before it.
      if (isAddress(written) || !hasSpace) headers = [];
      const pattern = hasSpace
        ? 'a line must be one path, or one header such as "X-Robots-Tag: noindex"'
        : compileRulePattern(written, context);
      if (typeof pattern === 'string') context.reject(line, pattern);
      else this.#index.add({ line, pattern, headers: headers ?? [] });
    }
  }

  /** The headers of every rule that matches. Their values are bytes, as they would come over HTTP. */
  headersFor(origin: string, path: string): Record<string, string[]> {
    const found: Record<string, string[]> = {};
    for (const [{ headers }, captures] of this.#index.matching(origin, path)) {
      for (const [name, value] of headers) {
        if (value === undefined) delete found[name];
        else found[name] = [...(found[name] ?? []), Buffer.from(fillIn(value, captures)).toString('latin1')];
      }
    }
    return found;
  }
}
