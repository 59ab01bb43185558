import type { AuditData } from '../model/audit.ts';

function* listField(name: string, items: Iterable<object>): Iterable<string> {
  yield `,\n  "${name}": [`;
  let separator = '';
  for (const item of items) {
    yield `${separator}\n    ${JSON.stringify(item)}`;
    separator = ',';
  }
  yield '\n  ]';
}

/** The summary's fields, then the lists, with one item to a line. `--baseline` relies on that to read a large file. */
export function* auditJson(data: AuditData): Iterable<string> {
  yield JSON.stringify(data.summary, null, 2).replace(/\n}$/, '');
  yield* listField('pages', data.pages());
  yield* listField('findings', data.findings());
  if (data.summary.sinceLast) {
    yield* listField('fixed', data.fixed());
    yield* listField('noLongerIndexable', data.noLongerIndexable());
  }
  yield '\n}\n';
}

export const isAuditJson = (opening: string): boolean =>
  /^\{\n(?: {2}"version": \d+,\n)? {2}"site": .*\n(?:.*\n){0,3} {2}"(?:auditedAt|diagnosis)": /.test(opening);
