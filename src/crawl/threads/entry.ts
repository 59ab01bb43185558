// What a reading thread runs.
import { parentPort, workerData } from 'node:worker_threads';
import { createParser, parseReply } from '../../page/parse-reply.ts';
import { type PackedJobs, packVisits, READY, unpackJobs } from './messages.ts';

const parser = await createParser(workerData);

parentPort?.on('message', (jobs: PackedJobs) =>
  parentPort?.postMessage(packVisits(unpackJobs(jobs).map(([url, reply]) => parseReply(url, reply, parser)))),
);
parentPort?.postMessage(READY);
