import { setMaxListeners } from 'node:events';
import type { Pace, RequestStats } from '../model/pace.ts';
import { createDownloader, type Downloader } from './download.ts';
import { type ClientSettings, HttpClient } from './http-client.ts';
import { createRequester, type Requester, requestAtOnce } from './retries.ts';
import type { SiteClient } from './site-client.ts';
import { Throttle } from './throttle.ts';

export interface RequestPlan {
  client: ClientSettings;
  concurrency: number;
  rate?: number;
  retries: number;
  /** What an earlier run learned, from `Throttle.pace`. */
  pace?: Pace;
  /** Gives a client to use in place of the network. Its requests are neither spaced out nor retried. */
  openClient?: (origin: string) => SiteClient;
}

/** What is needed to send throttled, retried requests to one origin. */
export interface Connection {
  client: SiteClient;
  /** Every request to the site so far, those of workers included. */
  stats: RequestStats;
  throttle: Throttle;
  request: Requester;
  download: Downloader;
  /** Aborts when the caller's signal does, and when the connection is closed. */
  signal: AbortSignal;
}

/** Runs `work`, and leaves no request, retry or socket behind. */
export async function withConnection<Result>(
  origin: string,
  plan: RequestPlan,
  callerSignal: AbortSignal | undefined,
  work: (connection: Connection) => Promise<Result>,
): Promise<Result> {
  callerSignal?.throwIfAborted();
  const closing = new AbortController();
  const { signal } = closing;
  setMaxListeners(0, signal);
  const client = plan.openClient?.(origin) ?? new HttpClient(origin, plan.client);
  const throttle = new Throttle(plan.concurrency, signal, plan.pace);
  throttle.minGapMs = plan.rate ? 1000 / plan.rate : 0;
  const request = plan.openClient ? requestAtOnce : createRequester(throttle, plan.retries, signal);
  const download = createDownloader(client, request);
  const close = (): Promise<void> => {
    closing.abort(callerSignal?.reason);
    return client.close();
  };
  callerSignal?.addEventListener('abort', close);
  try {
    return await work({ client, stats: client.stats, throttle, request, download, signal });
  } catch (error) {
    // After an abort, report the abort and not the errors that it caused.
    callerSignal?.throwIfAborted();
    throw error;
  } finally {
    callerSignal?.removeEventListener('abort', close);
    await close();
  }
}
