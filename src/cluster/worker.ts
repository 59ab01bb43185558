// Takes jobs from the queue until it is told to stop.
import { once } from 'node:events';
import type { Reporter } from '../model/result.ts';
import { JobHandler, type SiteOpener } from './job-handler.ts';
import { HEARTBEAT_MS, presenceChannelOf, QUEUE_NAME, type VisitJob } from './protocol.ts';
import {
  BULLMQ_OPTIONS,
  connectToRedis,
  ignore,
  loadQueuePackages,
  type QueueAddress,
  queueError,
  waitAtMost,
} from './redis-connection.ts';

/** How long a stopping worker goes on with its visits. Docker kills after 10 s. */
const GRACE_MS = 4000;
const CLEANUP_TIMEOUT_MS = 1000;

export interface WorkerPlan {
  queue: QueueAddress;
  concurrency: number;
  openSite: SiteOpener;
}

export async function serveQueue(plan: WorkerPlan, signal: AbortSignal, reporter: Reporter): Promise<void> {
  const [{ Worker }] = await loadQueuePackages();
  const redis = await connectToRedis(plan.queue, signal);
  const { commands, subscriber, name } = redis;
  const handler = new JobHandler(redis, plan.openSite, reporter);
  const worker = new Worker<VisitJob>(QUEUE_NAME, ({ data }) => handler.handle(data), {
    ...BULLMQ_OPTIONS,
    connection: commands,
    concurrency: plan.concurrency,
    // Coordinators send lost visits again by themselves. The stall check only clears away a dead worker's jobs.
    lockDuration: 10_000,
    stalledInterval: 5000,
    runRetryDelay: 500,
  });
  worker.on('error', (error) => reporter.logger?.debug({ error: error.message }, 'the queue reported an error'));
  subscriber.subscribe(presenceChannelOf(commands.options.db)).catch(ignore);

  let wasConnected = true;
  const timer = setInterval(() => {
    const isConnected = commands.status === 'ready';
    if (isConnected) handler.sendHeartbeat();
    if (isConnected !== wasConnected)
      reporter.notice(isConnected ? `The queue at ${name} is back.` : `Lost the queue at ${name}. Waiting for it.`);
    wasConnected = isConnected;
  }, HEARTBEAT_MS);

  try {
    const stopped = signal.aborted ? Promise.resolve() : once(signal, 'abort');
    await Promise.race([stopped, worker.waitUntilReady()]).catch((error) => {
      throw queueError(name, error);
    });
    reporter.notice(`Taking visits from ${name}, up to ${plan.concurrency} at a time.`);
    await stopped;
  } finally {
    const isConnected = commands.status === 'ready';
    const closed = worker.close(!isConnected);
    await waitAtMost(isConnected ? GRACE_MS : 0, closed);
    clearInterval(timer);
    await handler.close();
    await waitAtMost(CLEANUP_TIMEOUT_MS, closed);
    await waitAtMost(CLEANUP_TIMEOUT_MS, worker.disconnect());
    redis.close();
  }
}
