// Times as alerts, the history and the overview write them, which is in UTC.

/** `2026-03-01`. */
export const dayOf = (timeMs: number): string => new Date(timeMs).toISOString().slice(0, 10);
