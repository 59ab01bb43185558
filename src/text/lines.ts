/** Longer lines are truncated here, so that a file without line ends cannot fill memory. */
const MAX_LINE_LENGTH = 64 * 1024;

/** Splits text that comes in pieces into numbered lines, whatever its line ends. */
export class LineSplitter {
  /** The number of the line that is being gathered. */
  line = 1;
  readonly #onLine: (text: string, line: number) => void;
  #partial = '';
  #afterReturn = false;

  constructor(onLine: (text: string, line: number) => void) {
    this.#onLine = onLine;
  }

  write(piece: string): void {
    if (piece === '') return;
    const lines = (this.#afterReturn && piece[0] === '\n' ? piece.slice(1) : piece).split(/\r\n|\r|\n/);
    this.#afterReturn = piece.endsWith('\r');
    lines[0] = this.#partial.length < MAX_LINE_LENGTH ? this.#partial + lines[0] : this.#partial;
    this.#partial = (lines.pop() ?? '').slice(0, MAX_LINE_LENGTH);
    for (const text of lines) this.#onLine(text.slice(0, MAX_LINE_LENGTH), this.line++);
  }

  end(): void {
    if (this.#partial !== '') this.#onLine(this.#partial, this.line);
  }
}
