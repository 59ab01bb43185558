// The shrink guard: a run that loses much of the sitemap is more often an accident than a decision.

const MIN_URLS = 5;
const MAX_SHARE = 0.2;

/** True when `count` of `total` URLs is too many to lose unasked. */
export const isTooMany = (count: number, total: number): boolean => count >= MIN_URLS && count > total * MAX_SHARE;
