// Tells a table from a plain list, whose URLs may hold commas and semicolons.
import { DELIMITERS, detectDelimiter } from '../tables/csv.ts';
import { isFullUrl, looksLikeUrl } from './addresses.ts';
import { isHeader, isValue, namesValues } from './columns.ts';

const SAMPLE_LINES = 200;
const MAX_SAMPLE_LINE_LENGTH = 4096;

function cellsOf(line: string, delimiter: string): string[] {
  const masked = line.replace(/"[^"]*"/g, (part) => part.slice(1, -1).replaceAll(delimiter, '\0'));
  return masked.split(delimiter).map((cell) => cell.replaceAll('\0', delimiter).trim());
}

/** Whether the line has something beside its URL that cannot be a part of it. */
function isRow(line: string, delimiter: string): boolean {
  const cells = cellsOf(line, delimiter);
  const [first = '', ...rest] = cells;
  if (rest.length === 0) return false;
  if (delimiter === '\t') return cells.filter(Boolean).length > 1 && !rest.find(Boolean)?.startsWith('#');
  if (!looksLikeUrl(first)) return rest.some(isFullUrl) || rest.some(isValue);
  if (line.startsWith('"') || rest.every((cell) => cell === '') || line.includes(`${delimiter} `)) return true;
  // In ?at=0.5,0.7 the second value continues the first.
  const lastValue = first.slice(first.lastIndexOf('=') + 1);
  return rest.some(isValue) && !(rest.length === 1 && first.includes('=') && isValue(lastValue));
}

/** The delimiter, if the text that starts with `head` is a table. */
export function tableDelimiter(head: string): string | undefined {
  if (/^"?sep=./i.test(head)) return detectDelimiter(head);
  const lines = head
    .split(/[\r\n]+/, SAMPLE_LINES)
    .map((line) => line.slice(0, MAX_SAMPLE_LINE_LENGTH))
    .filter((line) => /[^\s,;|]/.test(line));
  const withUrl = (line: string): boolean =>
    !/^\s*#/.test(line) && line.split(/[\t,;|"]/).some((cell) => looksLikeUrl(cell.trim()));
  const data = lines.filter(withUrl);
  const rowCount = (delimiter: string): number => data.filter((line) => isRow(line.trim(), delimiter)).length;
  const hasHeader = (delimiter: string): boolean => {
    const headers = lines
      .map((line) => cellsOf(line, delimiter))
      .filter((cells) => cells.length > 1 && isHeader(cells));
    // A title such as "Pages, 2024" reads like a header too, but few URLs below it have a comma.
    const isMostlySplit = data.filter((line) => line.includes(delimiter)).length * 2 > data.length;
    return headers.some((cells) => isMostlySplit || namesValues(cells));
  };
  return (
    DELIMITERS.find(hasHeader) ?? DELIMITERS.find((delimiter) => rowCount(delimiter) * 2 > Math.max(1, data.length))
  );
}
