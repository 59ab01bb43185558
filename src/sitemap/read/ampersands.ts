const TOKENS = /<!\[CDATA\[|<!--|<\?|&(?!(?:amp|lt|gt|quot|apos|#\d{1,8}|#x[0-9a-fA-F]{1,8});)/g;
const CLOSERS: Record<string, string> = { '<![CDATA[': ']]>', '<!--': '-->', '<?': '?>' };
/** Longer than any token or entity, so that none is misread when a piece ends in the middle of it. */
const LOOKAHEAD = 12;

/**
 * Passes XML on with its bare ampersands escaped. They are the commonest syntax error in a sitemap, and left
 * alone, one would swallow everything up to the next semicolon.
 */
export class AmpersandRepair {
  readonly #pass: (text: string) => void;
  readonly #onBare: (excerpt: string) => void;
  #remainder = '';
  /** What ends the comment or CDATA section that we are in. */
  #closer = '';

  constructor(pass: (text: string) => void, onBare: (excerpt: string) => void) {
    this.#pass = pass;
    this.#onBare = onBare;
  }

  write(piece: string, isLast = false): void {
    const text = this.#remainder + piece;
    const safeEnd = isLast ? text.length : text.length - LOOKAHEAD;
    let passed = 0;
    let at = 0;
    while (at < safeEnd) {
      TOKENS.lastIndex = at;
      const token = this.#closer ? { 0: this.#closer, index: text.indexOf(this.#closer, at) } : TOKENS.exec(text);
      if (!token || token.index < 0 || token.index >= safeEnd) break;
      at = token.index + token[0].length;
      if (token[0] === '&') {
        this.#pass(`${text.slice(passed, at)}amp;`);
        this.#onBare(text.slice(token.index, token.index + LOOKAHEAD).replace(/[<\r\n].*/s, ''));
        passed = at;
      } else {
        this.#closer = CLOSERS[token[0]] ?? '';
      }
    }
    const end = Math.max(at, safeEnd);
    this.#pass(text.slice(passed, end));
    this.#remainder = text.slice(end);
  }
}
