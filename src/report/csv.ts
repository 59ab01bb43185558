// RFC 4180, in the form that spreadsheets open safely.
import type { AuditData } from '../model/audit.ts';

type Cell = string | number | boolean | null;

/** Without it, Excel reads UTF-8 as the local code page. */
const BYTE_ORDER_MARK = '\uFEFF';

/** Spaces do not hide a formula, because some spreadsheets trim them. */
const FORMULA_START = /^(?:[\t\r]|[\s\p{Cc}]*[=+\-@])/u;

export function csvCell(value: Cell): string {
  if (typeof value !== 'string') return String(value ?? '');
  const text = (FORMULA_START.test(value) ? "'" : '') + value.replace(/\p{Cc}+/gu, ' ');
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function* csv<Column extends string>(columns: Column[], rows: Iterable<Record<Column, Cell>>): Iterable<string> {
  yield `${BYTE_ORDER_MARK}${columns.join(',')}\r\n`;
  for (const row of rows) yield `${columns.map((column) => csvCell(row[column])).join(',')}\r\n`;
}

function* pageRows(data: AuditData) {
  for (const page of data.pages()) {
    const { googlebot, bingbot } = page.engines;
    yield Object.assign({ googlebot: googlebot.reason ?? 'indexable', bingbot: bingbot.reason ?? 'indexable' }, page);
  }
}

export const pagesCsv = (data: AuditData): Iterable<string> =>
  csv(
    [
      'url',
      'status',
      'indexable',
      'reason',
      'evidence',
      'inSitemap',
      'depth',
      'linkedFrom',
      'inboundLinks',
      'title',
      'standing',
      'wanted',
      'googlebot',
      'bingbot',
      'words',
      'similarTo',
      'linkScore',
      'clicks',
      'lastmod',
      'dateSource',
      'target',
    ],
    pageRows(data),
  );

export const linksCsv = (data: AuditData): Iterable<string> =>
  csv(
    ['source', 'target', 'text', 'status', 'reason', 'finalUrl', 'finalStatus', 'finalReason', 'nofollow'],
    data.links(),
  );

export const findingsCsv = (data: AuditData): Iterable<string> =>
  csv(['rule', 'severity', 'url', 'evidence', 'fix', 'isNew'], data.findings());
