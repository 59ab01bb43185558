// Reads the dates file a line at a time.
import { createReadStream } from 'node:fs';
import type { DatedPage, DatedSite } from '../../model/dated-page.ts';
import { codeOf, describeFileError, failure, type SitetrawlError, usageError } from '../../model/errors.ts';
import { LineSplitter } from '../../text/lines.ts';
import { decodePieces } from '../../text/text-decoder.ts';
import { FORMAT, formatOfHead, LineError, parsePage, parseSite } from './format.ts';

const CONFLICT_MARK = /^(?:<{7}|={7}|>{7}|\|{7})(?:\s|$)/;

class DatesReader {
  site: DatedSite | undefined;
  readonly #file: string;
  readonly #onPage: (page: DatedPage, line: string) => void;
  #hasHead = false;

  constructor(file: string, onPage: (page: DatedPage, line: string) => void) {
    this.#file = file;
    this.#onPage = onPage;
  }

  readonly read = (written: string, number: number): void => {
    const line = written.trim();
    if (line === '') return;
    if (CONFLICT_MARK.test(line))
      throw this.#errorAt(
        number,
        'it is part of a merge conflict. Keep the lines of either side, or of both, and remove the marks',
      );
    try {
      if (!this.#hasHead) this.#readHead(line);
      else if (line.startsWith('#')) return;
      // Keeping both sides of a conflict may leave two such lines.
      else if (!this.site || line.startsWith('site')) this.site = parseSite(line);
      else this.#onPage(parsePage(line), line);
    } catch (error) {
      if (!(error instanceof LineError)) throw error;
      throw this.#errorAt(number, `${error.message}. Restore the file's last good version, or remove that line`);
    }
  };

  #readHead(line: string): void {
    const format = formatOfHead(line);
    if (format === undefined)
      throw usageError(
        `${this.#file} is not a dates file of sitetrawl's, and would be overwritten. Give --dates-file another name.`,
      );
    if (format > FORMAT) throw failure(`A newer sitetrawl wrote the dates file ${this.#file}. Upgrade to use it.`);
    this.#hasHead = true;
  }

  #errorAt(line: number, problem: string): SitetrawlError {
    return failure(`Cannot use line ${line} of the dates file ${this.#file}: ${problem}.`);
  }
}

/** Gives undefined for a file that is missing or empty. */
export async function readDatesFile(
  file: string,
  onPage: (page: DatedPage, line: string) => void,
): Promise<{ site: DatedSite; hasCrlf?: boolean } | undefined> {
  const reader = new DatesReader(file, onPage);
  const lines = new LineSplitter(reader.read);
  let hasCrlf: boolean | undefined;
  try {
    for await (const text of decodePieces(createReadStream(file))) {
      hasCrlf ??= text.includes('\r\n');
      lines.write(text);
    }
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    if (!/^E[A-Z]+$/.test(codeOf(error))) throw error;
    throw failure(
      `Cannot read the dates file ${file}: ${describeFileError(error)}. Correct that, or change --dates-file.`,
      error,
    );
  }
  lines.end();
  return reader.site && { site: reader.site, hasCrlf };
}
