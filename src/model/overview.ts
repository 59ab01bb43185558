// What the overview shows of one site.
import type { RunRecord, UrlEvent } from './record.ts';

/** One reason why a site needs attention. */
export interface Concern {
  severity: 'error' | 'warning';
  /** A word or two, such as "Held back". */
  label: string;
  message: string;
  /** The day on which an alert was raised. */
  since?: string;
  /** Some of the pages concerned. */
  urls: string[];
}

export interface SiteOverview {
  name: string;
  address: string;
  /** What precedes the paths of its events. */
  base: string;
  /** The most serious comes first. */
  concerns: Concern[];
  /** The runs that the trend line covers, oldest first. */
  runs: RunRecord[];
  /** The size of the sitemap that is in place. */
  listed?: number;
  lastRun?: { atMs: number; outcome: string; changes?: string };
  nextRunMs?: number;
  /** The time from which it is overdue, unless another run has ended. */
  overdueMs?: number;
  /** The path of its audit.html, if there is one. */
  auditFile?: string;
  /** Its recent changes, latest first. */
  events: UrlEvent[];
  /** How many more recent changes there were. */
  omittedEvents: number;
}
