// What passes between the main thread and a reading thread. Messages are batches, since each costs a wake-up,
// and JSON, which is quicker to read back than a structured clone.
import type { MessagePort } from 'node:worker_threads';
import type { PageUrl } from '../../model/page.ts';
import type { Reply } from '../../model/reply.ts';
import type { Visit } from '../../model/visit.ts';
import type { ParseOptions } from '../../page/parse-reply.ts';

/** What a thread is started with. */
export interface ThreadData {
  parseOptions: ParseOptions;
  port: MessagePort;
}

export type ParseJob = [url: PageUrl, reply: Reply];

export interface PackedJobs {
  json: string;
  bodies: ArrayBuffer[];
}

export const READY = 'ready';

/** A longer body was joined from several reads of a socket, so nothing else holds its memory. */
const MAX_READ_BYTES = 64 * 1024;

function memoryOf(body: Buffer): ArrayBuffer {
  const isOurs = body.length > MAX_READ_BYTES && body.length === body.buffer.byteLength;
  return (isOurs ? body : new Uint8Array(body)).buffer as ArrayBuffer;
}

/** Once the bodies are transferred, the replies may have lost them. */
export const packJobs = (jobs: ParseJob[]): PackedJobs => ({
  json: JSON.stringify(jobs.map(([url, { body, ...rest }]) => [url, rest])),
  bodies: jobs.map(([, { body }]) => memoryOf(body)),
});

export function unpackJobs({ json, bodies }: PackedJobs): ParseJob[] {
  const jobs: ParseJob[] = JSON.parse(json);
  for (const [index, [, reply]] of jobs.entries()) reply.body = Buffer.from(bodies[index] as ArrayBuffer);
  return jobs;
}

export const packVisits = (visits: Visit[]): string => JSON.stringify(visits);
export const unpackVisits = (json: string): Visit[] => JSON.parse(json);
