const MAX_REQUESTS = 500;
const MAX_IDENTICAL = 3;
/** How many times in a row a page may come back to one path, as for the parts of a long list. */
const MAX_ROUNDS = 12;
/** Requests that start this close together are one round. */
const ROUND_MS = 30;

/** `new` is waited for, `repeat` is made but not waited for, and `poll` is not made. */
export type RequestKind = 'new' | 'repeat' | 'poll';

const pathOf = (url: string): string => url.replace(/\?.*/s, '');

/** Separates the requests that load a page's content from those that poll for ever, which would keep it from settling. */
export class PollDetector {
  readonly #timesAsked = new Map<string, number>();
  readonly #rounds = new Map<string, { count: number; endsAtMs: number }>();
  #requests = 0;

  /** `content` is whatever else makes two requests for one URL differ. */
  classify(url: string, content: string, nowMs: number): RequestKind {
    if (++this.#requests > MAX_REQUESTS) return 'poll';
    const key = `${url} ${content}`;
    const times = (this.#timesAsked.get(key) ?? 0) + 1;
    this.#timesAsked.set(key, times);
    const last = this.#rounds.get(pathOf(url)) ?? { count: 0, endsAtMs: 0 };
    const isNewRound = nowMs >= last.endsAtMs;
    const round = isNewRound ? { count: last.count + 1, endsAtMs: nowMs + ROUND_MS } : last;
    this.#rounds.set(pathOf(url), round);
    if (round.count > MAX_ROUNDS) return 'poll';
    // Parts of a page often ask for the same thing at once, and each needs its answer.
    if (times === 1 || round.count === 1) return 'new';
    return times > MAX_IDENTICAL && round.count > MAX_IDENTICAL ? 'poll' : 'repeat';
  }

  noteAnswer(url: string): void {
    const round = this.#rounds.get(pathOf(url));
    if (round) round.endsAtMs = 0;
  }
}
