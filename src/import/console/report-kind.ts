// Tells an export of Page indexing from those of other reports, which have the same shape.
import type { UrlTable } from './url-table.ts';

export type IndexingView = 'valid' | 'drilldown' | 'validation';

const COVERAGE_NAME = /coverage[-_ ](valid|drilldown|validation)(?![a-z])/gi;
const ANY_REPORT_NAME = /-(?:Valid|Drilldown|Validation|Issue)-\d{4}-\d\d-\d\d[^/]*$/;
const ITEM_HEADER =
  /^(?:item (?:name|type)|video url|element(?:name|typ)|nom de l.élément|nombre del elemento|nome (?:do item|elemento)|アイテム名)$/i;
const OTHER_SUBJECT = /\b(?:AMP|HTTPS|LCP|CLS|INP|FID)\b|\b[Vv][ií]d[eé]o|[Tt]humbnail/;
/** Issues of structured data quote a field's English name in every language. Indexing quotes only noindex. */
const QUOTED_FIELD = /(?:^|[^a-z])["'“„«‘「]\s?(?!noindex)[a-z@][\w.]+\s?["'“”»’」]/i;
/** Each English reason of Page indexing holds one of these. */
const INDEXING_WORDS = /index|crawl|canonical|dupli|redirect|robots|blocked|not found|server error|[45](?:\d\d|xx)/i;

/** The file's name with its folder's, since either may name the report. */
const nameIn = (path: string): string => path.split(/[/\\]/).slice(-2).join('/');

/** The view of Page indexing that the export is named after, unless it was renamed. */
export function namedView(path: string): IndexingView | undefined {
  const [, view] = [...nameIn(path).matchAll(COVERAGE_NAME)].at(-1) ?? [];
  return view?.toLowerCase() as IndexingView | undefined;
}

export const hasReportName = (path: string): boolean => ANY_REPORT_NAME.test(nameIn(path));

export const listsItems = ({ header }: UrlTable): boolean =>
  header?.cells.some((cell) => ITEM_HEADER.test(cell)) ?? false;

/** `label` is the name of the issue's row in Metadata, which shows whether the export is in English. */
export function isOtherIssue(label: string, issue: string): boolean {
  if (OTHER_SUBJECT.test(issue) || QUOTED_FIELD.test(issue)) return true;
  return /^issue$/i.test(label) && !INDEXING_WORDS.test(issue);
}
