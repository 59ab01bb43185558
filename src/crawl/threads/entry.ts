// What a reading thread runs.
import { parentPort, workerData } from 'node:worker_threads';
import { createReader, readReply } from '../reading.ts';
import { type PackedOrders, packVisits, READY, unpackOrders } from './messages.ts';

const reader = await createReader(workerData);

parentPort?.on('message', (orders: PackedOrders) =>
  parentPort?.postMessage(packVisits(unpackOrders(orders).map(([url, reply]) => readReply(url, reply, reader)))),
);
parentPort?.postMessage(READY);
