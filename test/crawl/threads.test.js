// A thread cannot load TypeScript, so these tests use the compiled library.
import { expect, onTestFinished, test, vi } from 'vitest';
import { createReader, readReply } from '../../dist/crawl/reading.js';
import { ReadingThreads } from '../../dist/crawl/threads/pool.js';
import { ReadingThread } from '../../dist/crawl/threads/reading-thread.js';
import { anchors, html } from '../support/site.js';

const ORIGIN = 'https://example.com';
const READING = { site: { origin: ORIGIN }, extras: ['images'] };
const MIB = 2 ** 20;

const replyOf = (body, headers) => ({
  ...{ kind: 'reply', status: 200, truncated: false, waitedMs: 1, receivedAtMs: 1.7e12 },
  headers: { 'content-type': 'text/html', ...headers },
  body: Buffer.from(body),
});

async function startThread(reading = READING) {
  const thread = new ReadingThread(reading);
  onTestFinished(() => thread.close());
  await vi.waitUntil(() => thread.isReady, 30_000);
  return thread;
}

test.each([
  ['the whole page', READING],
  ['a content selector', { ...READING, contentSelector: 'p' }],
])('a thread reads %s as the main one does', async (_, reading) => {
  const replies = () => [
    replyOf(html(`${anchors('a', '/é?b=1')}<img src="c.png"><p>Text`), { 'x-robots-tag': ['noindex', 'nofollow'] }),
    replyOf(''),
    replyOf(''),
    replyOf(html(`<p>${'Long. '.repeat(50_000)}${anchors('last')}`)),
    replyOf(Buffer.from(anchors('caf\xe9'), 'latin1'), { 'content-type': 'text/html; charset=latin1' }),
    replyOf('%PDF-1.4', { 'content-type': 'application/pdf', 'last-modified': 'Tue, 05 Mar 2019 06:30:00 GMT' }),
    replyOf(html('', '<meta http-equiv="refresh" content="0; url=/new">')),
  ];
  const [thread, reader] = [await startThread(reading), await createReader(reading)];
  const visits = await Promise.all(replies().map((reply, i) => thread.read(`${ORIGIN}/${i}/`, reply)));
  expect(visits).toEqual(replies().map((reply, i) => readReply(`${ORIGIN}/${i}/`, reply, reader)));
  expect(visits[3].links).toEqual([`${ORIGIN}/3/last`]);
});

test('a body that is part of a larger buffer leaves that buffer whole', async () => {
  const whole = Buffer.alloc(MIB, 'text ');
  await (await startThread()).read(`${ORIGIN}/`, { ...replyOf(''), body: whole.subarray(0, MIB / 2) });
  expect(whole.length).toBe(MIB);
});

test('a thread is behind while it has much to read', async () => {
  const thread = await startThread();
  const visit = thread.read(`${ORIGIN}/`, replyOf(Buffer.alloc(9 * MIB, 'text ')));
  expect(thread.isBehind).toBe(true);
  await visit;
  expect([thread.isBehind, thread.backlogBytes]).toEqual([false, 0]);
});

test('the pages of a thread that dies are asked for again', async () => {
  const thread = await startThread();
  const visit = thread.read(`${ORIGIN}/`, { ...replyOf('text'), headers: undefined });
  expect((await visit).page).toMatchObject({ kind: 'failure', retryable: true });
  expect(thread.isReady).toBe(false);
});

test('a crawl that mostly waits for its site starts no thread', async () => {
  const utilization = vi.spyOn(performance, 'eventLoopUtilization').mockReturnValue({ utilization: 0.1 });
  const onWorker = vi.fn();
  process.on('worker', onWorker);
  onTestFinished(() => {
    process.off('worker', onWorker);
    utilization.mockRestore();
  });
  expect(new ReadingThreads(READING).choose(50 * MIB)).toBeUndefined();
  await new Promise(setImmediate);
  expect(onWorker).not.toHaveBeenCalled();
});
