/** The browser gave no answer in time. */
export class BrowserTimeoutError extends Error {}

/**
 * Gives what `work` gives, or rejects with `BrowserTimeoutError` once `leftMs` has run out. That time may
 * grow meanwhile.
 */
export function withTimeout<Result>(leftMs: number | (() => number), work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const check = (): void => {
      const moreMs = typeof leftMs === 'number' ? 0 : leftMs();
      if (moreMs > 0) timer = setTimeout(check, moreMs);
      else reject(new BrowserTimeoutError());
    };
    let timer = setTimeout(check, typeof leftMs === 'number' ? leftMs : leftMs());
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
