// What a visiting thread runs.
import { parentPort, workerData } from 'node:worker_threads';
import { HttpClient } from '../../fetch/http-client.ts';
import { createVisitor } from '../visit.ts';
import { type Delivery, encodeVisit, type Order, type ThreadSetup } from './messages.ts';

const { reading, client }: ThreadSetup = workerData;
// Threads never render, so a visit here is one request, which the main thread has paced.
const visit = await createVisitor(
  { reading },
  { client: new HttpClient(reading.site.origin, client), waitTurn: async () => {}, timeoutMs: client.timeoutMs },
);
const deliver = (delivery: Delivery): void => parentPort?.postMessage(delivery);

parentPort?.on('message', async ({ id, task, cookie }: Order) => deliver([id, encodeVisit(await visit(task, cookie))]));
deliver('ready');
