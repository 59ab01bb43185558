const MARKS = /<!\[CDATA\[|<!--|<\?|&(?!(?:amp|lt|gt|quot|apos|#\d{1,8}|#x[0-9a-fA-F]{1,8});)/g;
const CLOSERS: Record<string, string> = { '<![CDATA[': ']]>', '<!--': '-->', '<?': '?>' };
/** Longer than any mark or entity, so that none is judged by its first half. */
const LOOKAHEAD = 12;

/**
 * Passes XML on with its bare ampersands escaped. They are the commonest fault in a sitemap, and left
 * alone, one would swallow everything up to the next semicolon.
 */
export class AmpersandRepair {
  readonly #pass: (text: string) => void;
  readonly #onBare: (excerpt: string) => void;
  #held = '';
  /** What ends the comment or CDATA section that we are in. */
  #closer = '';

  constructor(pass: (text: string) => void, onBare: (excerpt: string) => void) {
    this.#pass = pass;
    this.#onBare = onBare;
  }

  write(piece: string, isLast = false): void {
    const text = this.#held + piece;
    const safeEnd = isLast ? text.length : text.length - LOOKAHEAD;
    let [passed, at] = [0, 0];
    while (at < safeEnd) {
      MARKS.lastIndex = at;
      const mark = this.#closer ? { 0: this.#closer, index: text.indexOf(this.#closer, at) } : MARKS.exec(text);
      if (!mark || mark.index < 0 || mark.index >= safeEnd) break;
      at = mark.index + mark[0].length;
      if (mark[0] === '&') {
        this.#pass(`${text.slice(passed, at)}amp;`);
        this.#onBare(text.slice(mark.index, mark.index + LOOKAHEAD).replace(/[<\r\n].*/s, ''));
        passed = at;
      } else {
        this.#closer = CLOSERS[mark[0]] ?? '';
      }
    }
    const end = Math.max(at, safeEnd);
    this.#pass(text.slice(passed, end));
    this.#held = text.slice(end);
  }
}
