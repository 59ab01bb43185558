/** A robots rule from a meta tag or an `X-Robots-Tag` header. */
export interface Directive {
  /** A crawler's token in lower case, or `*` for all. */
  agent: string;
  rule: 'noindex' | 'nofollow';
  /** For `unavailable_after`: the time from which the rule holds. */
  fromMs?: number;
  /** The tag or header, as evidence. */
  source: string;
}

/** The first of `directives` that binds `agent` to `rule` at the time `nowMs`. */
export function directiveFor(
  directives: Directive[] | undefined,
  rule: Directive['rule'],
  agent: string,
  nowMs: number,
): Directive | undefined {
  return directives?.find(
    (each) => each.rule === rule && (each.agent === '*' || each.agent === agent) && (each.fromMs ?? 0) <= nowMs,
  );
}
