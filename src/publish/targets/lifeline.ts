/** The libraries leave some calls unanswered when a connection dies. This ends every wait on it. */
export class Lifeline {
  readonly #waiting = new Set<(error: unknown) => void>();
  #cause: unknown;

  get isCut(): boolean {
    return this.#cause !== undefined;
  }

  /** The first cause stands. */
  cut(cause: unknown): void {
    this.#cause ??= cause;
    for (const reject of this.#waiting) reject(this.#cause);
  }

  hold<Result>(start: () => Promise<Result>): Promise<Result> {
    if (this.isCut) return Promise.reject(this.#cause);
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      start()
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }
}
