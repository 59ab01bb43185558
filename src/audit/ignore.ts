// `--ignore RULE[:PATTERN]`: findings that the user knows of and accepts.
import { usageError } from '../model/errors.ts';
import { closestWord } from '../settings/suggest.ts';
import { compilePattern } from '../url/pattern.ts';
import { RULES } from './rules.ts';

interface Ignore {
  ignore: string;
  rule: string;
  matches(path: string): boolean;
  count: number;
}

function parseIgnore(ignore: string): Ignore {
  const [rule = ''] = ignore.split(':', 1);
  const pattern = ignore.slice(rule.length + 1);
  const ids = RULES.map(({ id }) => id);
  if (!ids.includes(rule)) {
    const closest = closestWord(rule, ids);
    const advice = closest
      ? `Did you mean ${closest}?`
      : "An audit prints each rule's name in brackets after its headline.";
    throw usageError(`--ignore ${ignore} names no rule. ${advice}`);
  }
  return { ignore, rule, matches: compilePattern(pattern), count: 0 };
}

export class IgnoreList {
  readonly #ignores: Ignore[];

  /** Throws for an unknown rule. */
  constructor(ignores: string[]) {
    this.#ignores = ignores.map(parseIgnore);
  }

  /** Whether a finding is accepted. If so, it is counted. */
  accept(rule: string, path: string): boolean {
    const ignore = this.#ignores.find((each) => each.rule === rule && each.matches(path));
    if (ignore) ignore.count++;
    return ignore !== undefined;
  }

  counts(): { ignore: string; count: number }[] {
    return this.#ignores.map(({ ignore, count }) => ({ ignore, count }));
  }
}
