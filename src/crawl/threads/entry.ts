// What a reading thread runs.
import { workerData } from 'node:worker_threads';
import { createParser, parseReply } from '../../page/parse-reply.ts';
import { type PackedJobs, packVisits, READY, type ThreadData, unpackJobs } from './messages.ts';

const { parseOptions, port }: ThreadData = workerData;
const parser = await createParser(parseOptions);

port.on('message', (jobs: PackedJobs) =>
  port.postMessage(packVisits(unpackJobs(jobs).map(([url, reply]) => parseReply(url, reply, parser)))),
);
port.postMessage(READY);
