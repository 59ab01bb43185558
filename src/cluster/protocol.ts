// The messages between workers and a coordinator, which is the run that crawls a site. A job in the queue only
// finds a free worker. Everything else goes over Redis's channels, which store nothing.
import type { VisitSetup } from '../crawl/visit.ts';
import type { ErrorCode } from '../model/errors.ts';
import type { Task, Visit } from '../model/visit.ts';

export const PREFIX = 'sitetrawl';
export const QUEUE_NAME = 'visits';
export const HEARTBEAT_MS = 1000;
export const MAX_SILENCE_MS = 4 * HEARTBEAT_MS;

export const channelOf = (id: string): string => `${PREFIX}:to:${id}`;

/** Workers listen here only to be counted. Channels span all of a server's databases, unlike queues. */
export const presenceChannelOf = (database = 0): string => `${PREFIX}:workers:${database}`;

/**
 * Every version must keep `version`, `owner`, `ticket` and the `fatal` message as they are, so that it can
 * refuse other versions.
 */
export interface VisitJob {
  version: string;
  /** The id of the coordinator that sent the job. */
  owner: string;
  /** The job's id. A visit that is sent again gets a new one. */
  ticket: string;
  task: Task;
}

/** What a worker must know of a site. */
export interface SiteSetup {
  setup: VisitSetup;
  timeoutMs: number;
  userAgent?: string;
  insecure?: boolean;
  /** The headers that the site needs, `authorization` for a login. Their values are the worker's own. */
  headerNames: string[];
}

/** The coordinator's answer to each question. It answers nothing when it no longer wants the job done. */
export interface Answers {
  /** Asked once for each site. */
  setup: SiteSetup;
  /** Given when the page may be requested. */
  start: { cookie?: string };
  /** A permit for a rendered page to make one more request. */
  permit: true;
}

export interface Question {
  kind: keyof Answers;
  ticket: string;
  worker: string;
  serial: number;
}

export interface Done {
  kind: 'done';
  ticket: string;
  visit: Visit;
  worker: string;
  /** How its owner can tell the worker: by its machine and its process. */
  workerName: string;
}

export type ToCoordinator =
  | Question
  // Lists the jobs that the worker is still working on.
  | { kind: 'heartbeat'; tickets: string[] }
  | Done
  | { kind: 'handed-back'; ticket: string }
  | { kind: 'fatal'; ticket: string; code: ErrorCode; message: string };

export interface ToWorker {
  serial: number;
  answer?: Answers[keyof Answers];
}
