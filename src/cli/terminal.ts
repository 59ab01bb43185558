// Everything that is printed goes through here, so that a site's text cannot send control codes to the terminal.
import { styleText } from 'node:util';

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
const MIN_WRAP_COLUMNS = 40;

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow';
/** Plain text, or text with a style. */
export type Piece = string | [Style, string];
export type Line = Piece | { pieces: Piece[] };

export const line = (...pieces: Piece[]): Line => ({ pieces });

const replaceControls = (text: string): string => text.replace(CONTROLS, '\ufffd');

function render(content: Line, stream: NodeJS.WriteStream): string {
  // styleText checks the stream itself only in later versions of Node.
  const coloured = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  const pieces = typeof content === 'object' && 'pieces' in content ? content.pieces : [content];
  return pieces
    .map((piece) => {
      if (typeof piece === 'string') return replaceControls(piece);
      const [style, text] = piece;
      return coloured ? styleText(style, replaceControls(text), { validateStream: false }) : replaceControls(text);
    })
    .join('');
}

let statusShown = false;

export function clearStatus(): void {
  if (statusShown) process.stderr.write('\r\x1b[K');
  statusShown = false;
}

/** Shows a line that the next one replaces. In a pipe it shows nothing. */
export function showStatus(text: string): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
  process.stderr.write(`\r${replaceControls(text).slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  statusShown = true;
}

function write(stream: NodeJS.WriteStream, lines: Line[]): void {
  clearStatus();
  if (lines.length > 0) stream.write(`${lines.map((each) => render(each, stream)).join('\n')}\n`);
}

/** Results, on standard output. */
export const print = (lines: Line[]): void => write(process.stdout, lines);

/** JSON with the control characters that `JSON.stringify` lets through escaped too. */
export const harmlessJson = (json: string): string =>
  json.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);

export function printJson(value: unknown, layout?: 'one-line'): void {
  clearStatus();
  process.stdout.write(`${harmlessJson(JSON.stringify(value, null, layout ? 0 : 2))}\n`);
}

/** Breaks lines between words, where a terminal would break inside one. A pipe gets whole lines. */
function wrapped(text: string): string {
  const { isTTY, columns } = process.stderr;
  if (!isTTY || !(columns >= MIN_WRAP_COLUMNS)) return text;
  const fitting = new RegExp(`(.{1,${columns - 1}}|\\S+)(?: +|$)`, 'g');
  return text.replace(/.+/g, (row) => Array.from(row.matchAll(fitting), ([, words]) => words).join('\n'));
}

function printLabelled(style: Style, label: string, message: string): void {
  write(process.stderr, [line([style, label], wrapped(`${label} ${message}`).slice(label.length))]);
}

export const printNotice = (message: string): void => write(process.stderr, [['dim', wrapped(message)]]);
export const printWarning = (message: string): void => printLabelled('yellow', 'warning:', message);

export const printAlert = (message: string): void => printLabelled('red', 'alert:', message);

let writeError = (message: string): void => printLabelled('red', 'error:', message);

export const printError = (message: string): void => writeError(message);

/** Makes errors log lines, so that stderr holds nothing else. */
export function sendErrorsTo(log: (message: string) => void): void {
  writeError = log;
}

/** Passes on JSON that is too large to hold. */
export async function printJsonFrom(chunks: AsyncIterable<string>): Promise<void> {
  clearStatus();
  for await (const chunk of chunks) await new Promise((resolve) => process.stdout.write(harmlessJson(chunk), resolve));
}
