// A thread cannot load TypeScript, so these tests use the compiled library.
import { expect, onTestFinished, test, vi } from 'vitest';
import { ParserThread } from '../../dist/crawl/threads/parser-thread.js';
import { crawl } from '../../dist/index.js';
import { createParser, parseReply } from '../../dist/page/parse-reply.js';
import { anchors, html, serveSite } from '../support/site.js';
import { createWorkspace } from '../support/workspace.js';

vi.mock('node:os', async (original) => ({ ...(await original()), availableParallelism: () => 4 }));

const ORIGIN = 'https://example.com';
const READING = { site: { origin: ORIGIN }, extras: ['images'] };
const MIB = 2 ** 20;

const replyOf = (body, headers) => ({
  ...{ kind: 'reply', status: 200, truncated: false, waitedMs: 1, receivedAtMs: 1.7e12 },
  headers: { 'content-type': 'text/html', ...headers },
  body: Buffer.from(body),
});

async function startThread(parseOptions = READING) {
  const thread = new ParserThread(parseOptions);
  onTestFinished(() => thread.close());
  await vi.waitUntil(() => thread.isReady, 30_000);
  return thread;
}

test.each([
  ['the whole page', READING],
  ['a content selector', { ...READING, contentSelector: 'p' }],
])('a thread reads %s as the main one does', async (_, parseOptions) => {
  const replies = () => [
    replyOf(html(`${anchors('a', '/é?b=1')}<img src="c.png"><p>Text`), { 'x-robots-tag': ['noindex', 'nofollow'] }),
    replyOf(''),
    replyOf(''),
    replyOf(html(`<p>${'Long. '.repeat(50_000)}${anchors('last')}`)),
    replyOf(Buffer.from(anchors('caf\xe9'), 'latin1'), { 'content-type': 'text/html; charset=latin1' }),
    replyOf('%PDF-1.4', { 'content-type': 'application/pdf', 'last-modified': 'Tue, 05 Mar 2019 06:30:00 GMT' }),
    replyOf(html('', '<meta http-equiv="refresh" content="0; url=/new">')),
  ];
  const [thread, reader] = [await startThread(parseOptions), await createParser(parseOptions)];
  const visits = await Promise.all(replies().map((reply, i) => thread.read(`${ORIGIN}/${i}/`, reply)));
  expect(visits).toEqual(replies().map((reply, i) => parseReply(`${ORIGIN}/${i}/`, reply, reader)));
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

/** Crawls a site of 40 MB with the main thread as busy as `utilization` says. */
async function crawlLarge(site, utilization) {
  const { out, state, read } = createWorkspace();
  const busy = vi.spyOn(performance, 'eventLoopUtilization').mockReturnValue({ utilization });
  const threads = [];
  const onWorker = (worker) => threads.push(worker);
  process.on('worker', onWorker);
  try {
    const { listed } = await crawl(site.origin, { out, state, concurrency: 4 });
    return { listed, sitemap: read('sitemap.xml'), threads };
  } finally {
    process.off('worker', onWorker);
    busy.mockRestore();
  }
}

test('only a busy crawl starts threads, leaves none behind, and writes the same bytes', async () => {
  const page = ({ url }) => {
    const number = Number(url.slice(1));
    const links = [1, 2].map((step) => `/${((2 * number + step - 1) % 399) + 1}`);
    return html(`<p>${url} ${'Text. '.repeat(17_000)}${anchors(...links)}`);
  };
  const site = await serveSite({ '*': page });
  const [idle, busy] = [await crawlLarge(site, 0.1), await crawlLarge(site, 1)];
  expect([idle.listed, idle.threads]).toEqual([400, []]);
  expect(busy.sitemap).toBe(idle.sitemap);
  expect(busy.threads.length).toBeGreaterThan(0);
  expect(busy.threads.filter(({ threadId }) => threadId !== -1)).toEqual([]);
});
