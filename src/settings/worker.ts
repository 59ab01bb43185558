import { whole } from './kinds.ts';
import { option, type ValuesOf } from './option.ts';
import { REQUEST_OPTIONS, VISIT_OPTIONS } from './options.ts';

const { auth, header, proxy, ca } = REQUEST_OPTIONS;

export const WORKER_OPTIONS = {
  queue: { ...VISIT_OPTIONS.queue, help: 'Take visits from this Redis or Valkey server' },
  concurrency: option(whole(1, 1024), 'Most visits at a time, over all sites', 32),
  browser: VISIT_OPTIONS.browser,
  auth,
  header,
  proxy,
  ca,
};

export type WorkerSettings = ValuesOf<typeof WORKER_OPTIONS>;
