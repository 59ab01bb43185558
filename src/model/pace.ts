/** What a run has learned of the load that a site can bear. Plain JSON, kept for the next run to start from. */
export interface Pace {
  /** The most requests at a time. Absent when no limit was met. */
  concurrency?: number;
  /** The least time between two requests. Absent when none is needed. */
  gapMs?: number;
}

/** What was asked of a site. */
export interface RequestStats {
  requests: number;
  /** The bodies of its replies, as they were sent. */
  bytes: number;
}
