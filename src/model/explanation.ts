import type { Inspection } from './engines.ts';
import type { Reason } from './verdict.ts';

export interface Check {
  /** Such as `robots.txt` or `canonical`. */
  name: string;
  /** `fail` marks the one check that decides. Those after it are `not-reached`. */
  outcome: 'pass' | 'fail' | 'warn' | 'unknown' | 'not-reached';
  detail: string;
}

export interface Explanation {
  url: string;
  indexable: boolean;
  reason: Reason | null;
  evidence: string;
  /** What to do about `reason`. */
  fix: string | null;
  /** The URLs from the seed to it, as of the last run. Empty without state, or when no link leads to it. */
  path: string[];
  checks: Check[];
  /** With the `google` option, when Google has answered. */
  google?: Inspection & { inspectedAt: string };
  /** What the last accepted crawl recorded. Null without state, or when that did not know the URL. */
  history: {
    crawledAt: string;
    listed: boolean;
    reason: Reason | null;
    lastmod: string | null;
    firstSeen: string | null;
    changes: string[];
  } | null;
}
