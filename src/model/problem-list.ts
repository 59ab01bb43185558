import type { Problem } from './problem.ts';
import { shorten } from './text.ts';

const MAX_LINES = 10;

/** A value from the file, shortened and made safe for a message. */
export const quoted = (value: string): string => `"${shorten(value, 120).replace(/\p{Cc}/gu, '\ufffd')}"`;

/** Gathers one problem for each code and severity, so that its size does not grow with the file's. */
export class ProblemList {
  readonly #problems = { error: new Map<string, Problem>(), warning: new Map<string, Problem>() };
  /** For what the protocol's schema forbids, and search engines tolerate. */
  readonly schemaSeverity: Problem['severity'];

  constructor(strict = false) {
    this.schemaSeverity = strict ? 'error' : 'warning';
  }

  add(severity: Problem['severity'], code: string, line: number, message: string, fix: string): void {
    const known = this.#problems[severity].get(code);
    if (!known) {
      this.#problems[severity].set(code, { code, severity, message, fix, count: 1, lines: [line] });
      return;
    }
    known.count++;
    if (known.lines.length < MAX_LINES && !known.lines.includes(line)) known.lines.push(line);
  }

  /** Something that a search engine rejects or drops. */
  error(code: string, line: number, message: string, fix: string): void {
    this.add('error', code, line, message, fix);
  }

  warn(code: string, line: number, message: string, fix: string): void {
    this.add('warning', code, line, message, fix);
  }

  againstSchema(code: string, line: number, message: string, fix: string): void {
    this.add(this.schemaSeverity, code, line, message, fix);
  }

  /** Errors first, each group in the order of the file. */
  sorted(): Problem[] {
    return Object.values(this.#problems).flatMap((group) =>
      [...group.values()].sort((a, b) => (a.lines[0] ?? 0) - (b.lines[0] ?? 0)),
    );
  }
}
