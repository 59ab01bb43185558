// The columns in which a crawler's export says that a URL redirects, is broken, is no page or cannot be indexed.
import { kindOfType } from '../../page/content-type.ts';
import type { Row } from '../tables/rows.ts';
import { type Mark, type MarkKind, quoted } from './record.ts';
import { filled, nameOf } from './values.ts';

export interface MarkColumn {
  column: number;
  title: string;
  read(cell: string): MarkKind | undefined;
}

/** Crawlers name their columns in the language of their interface: English, German, French, Spanish or Italian. */
const STATUS_NAME =
  /^(?:(?:http)?(?:status|response)code|http(?:status|code|response)|code(?:http|de(?:statut|reponse))|codigode(?:estado|respuesta)|codicedi(?:stato|risposta))$/;
/** Columns with these names may also hold "published" or a stock level, so their values decide whether they are statuses. */
const VAGUE_STATUS_NAME = /^(?:status|response)$/;
const INDEXABLE_NAME = /^(?:indexabili(?:ty|te|dad)|indexierbarkeit|indicizzabilita|(?:is)?indexable(?:page|status)?)$/;
const NOINDEX_NAME = /^(?:is)?noindex$/;
const ROBOTS_NAME = /^(?:metarobots|xrobotstag)\d*$/;
/** Semrush has a column for each of its checks. Those for a page's blocked resources, or for other bots, do not count. */
const BLOCKED_NAME = /^(?:is)?blocked(?:fromcrawling|byrobots(?:txt)?|byxrobotstag\w*)?$/;
/** Columns that may give a verdict in words, such as Semrush's "Blocked". */
const VERDICT_NAME = /^(?:page|crawl)?status$/;
const TYPE_NAME =
  /^(?:content(?:type)?|mime(?:type)?|mediatype|inhaltstyp|typedecontenu|tipodecontenido|tipo(?:di)?contenuto)$/;
/** A CMS's export may have a "Content type" of "Article", which is no media type. */
const MEDIA_TYPE = /^(?:application|audio|font|image|text|video)\/(?!audio|video|image|text)[\w.+-]+(?=\s*(?:;|$))/;

/** As in `404`, `404 Not Found`, `HTTP 404` or a spreadsheet's `404.0`. */
const HTTP_STATUS = /^'?(?:http )?([1-5]\d\d)(?:[.,]0+)?(?![\d.,])/i;
/** Crawlers write 0 when they got no answer, or else a network error of Windows, such as 12007. */
const NO_STATUS = /^'?(?:0|12\d{3})(?:[.,]0+)?$/;
const NO = /^(?:no|n|false|0|no[nt]?[- ]?indexable|nicht[- ]indexierbar|non indicizzabile)$/i;
const YES = /^(?:yes|y|true|1)$/i;
const YES_OR_COUNT = /^(?:yes|y|true|blocked|[1-9]\d*(?:[.,]0+)?)$/i;
const BLOCKED = /^blocked\b/i;
const NOT_MODIFIED = 304;

export const namesMark = (title: string): boolean =>
  STATUS_NAME.test(nameOf(title)) || INDEXABLE_NAME.test(nameOf(title));

function readStatus(cell: string): MarkKind | undefined {
  if (BLOCKED.test(cell)) return 'not indexable';
  const status = Number(HTTP_STATUS.exec(cell)?.[1]);
  if (status >= 400 || NO_STATUS.test(cell)) return 'broken';
  return status >= 300 && status !== NOT_MODIFIED ? 'redirected' : undefined;
}

function readType(cell: string): MarkKind | undefined {
  const type = MEDIA_TYPE.exec(cell.toLowerCase())?.[0];
  return type !== undefined && kindOfType(type) === 'other' ? 'not a page' : undefined;
}

const notIndexableIf =
  (value: RegExp): MarkColumn['read'] =>
  (cell) =>
    value.test(cell) ? 'not indexable' : undefined;

function holdsStatuses(column: number, rows: Row[]): boolean {
  const cells = rows.flatMap((row) => filled(row.cells[column]) ?? []);
  return cells.filter((cell) => HTTP_STATUS.test(cell)).length * 2 > cells.length;
}

function readerOf(name: string, column: number, rows: Row[]): MarkColumn['read'] | undefined {
  if (STATUS_NAME.test(name) || (VAGUE_STATUS_NAME.test(name) && holdsStatuses(column, rows))) return readStatus;
  const holds = (value: RegExp): boolean => rows.some(({ cells }) => value.test(cells[column]?.toLowerCase() ?? ''));
  if (VERDICT_NAME.test(name) && holds(/^(?:blocked|healthy|ha(?:ve|s) issues)\b/)) return notIndexableIf(BLOCKED);
  if (BLOCKED_NAME.test(name)) return notIndexableIf(YES_OR_COUNT);
  if (TYPE_NAME.test(name) && holds(MEDIA_TYPE)) return readType;
  if (INDEXABLE_NAME.test(name)) return notIndexableIf(NO);
  if (NOINDEX_NAME.test(name)) return notIndexableIf(YES);
  if (ROBOTS_NAME.test(name)) return notIndexableIf(/(?:^|,)\s*(?:noindex|none)\b/i);
  return undefined;
}

/** Status columns come first, since an export calls a redirect or an error not indexable too. */
export function markColumns(header: Row, firstRows: Row[]): MarkColumn[] {
  const found = header.cells.flatMap((title, column) => {
    const read = readerOf(nameOf(title), column, firstRows);
    return read ? { column, title, read } : [];
  });
  return [...found.filter(({ read }) => read === readStatus), ...found.filter(({ read }) => read !== readStatus)];
}

export function markOf(cells: string[], columns: MarkColumn[]): Mark | undefined {
  for (const { column, title, read } of columns) {
    const cell = filled(cells[column]?.normalize('NFKC'));
    const kind = cell && read(cell);
    if (kind) return { kind, evidence: `${quoted(title)} is ${quoted(cell)}` };
  }
  return undefined;
}
