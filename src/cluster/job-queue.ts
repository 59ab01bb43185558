// The coordinator's side of the BullMQ queue.
import type { Queue } from 'bullmq';
import { presenceChannelOf, QUEUE_NAME, type VisitJob } from './protocol.ts';
import {
  BULLMQ_OPTIONS,
  ignore,
  loadQueuePackages,
  queueError,
  type RedisConnection,
  waitAtMost,
} from './redis-connection.ts';

/** Nothing reads BullMQ's events, but they cannot be turned off. */
const MAX_EVENTS = 10;
const CLEANUP_TIMEOUT_MS = 1000;

export interface JobQueue {
  post(job: VisitJob): Promise<void>;
  isWaiting(ticket: string): Promise<boolean>;
  countWorkers(): Promise<number>;
  /** Takes the jobs of `tickets` off the queue, and closes the connection. */
  close(tickets: string[]): Promise<void>;
}

export async function openJobQueue(redis: RedisConnection): Promise<JobQueue> {
  const [bullmq] = await loadQueuePackages();
  const { commands } = redis;
  const queue: Queue<VisitJob> = new bullmq.Queue(QUEUE_NAME, {
    ...BULLMQ_OPTIONS,
    connection: commands,
    streams: { events: { maxLen: MAX_EVENTS } },
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  });
  queue.on('error', ignore);
  // A server that restarts without persistence forgets the limit on events.
  commands.on('ready', () => commands.hset(queue.toKey('meta'), queue.metaValues).catch(ignore));

  return {
    async post(job) {
      await queue.add('visit', job, { jobId: job.ticket }).catch((error) => {
        throw queueError(redis.name, error);
      });
    },
    isWaiting: async (ticket) => (await queue.getJobState(ticket)) === 'waiting',
    async countWorkers() {
      const [, count] = await commands.pubsub('NUMSUB', presenceChannelOf(commands.options.db));
      return Number(count);
    },
    async close(tickets) {
      if (commands.status === 'ready') {
        const removals = tickets.map((ticket) => queue.remove(ticket));
        await waitAtMost(
          CLEANUP_TIMEOUT_MS,
          Promise.all(removals).then(() => commands.del(queue.toKey('events'))),
        );
      }
      await waitAtMost(CLEANUP_TIMEOUT_MS, queue.close());
      redis.close();
    },
  };
}
