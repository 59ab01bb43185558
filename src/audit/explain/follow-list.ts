// Explains many URLs: a few hosts at a time, and each at its own pace.

import PQueue from 'p-queue';
import type { Explanation } from '../../model/explanation.ts';
import type { Progress } from '../../model/result.ts';
import { withoutWww } from '../../url/site.ts';
import { type FollowedUrl, followUrl } from './explainer.ts';
import type { Origins } from './origins.ts';

const HOSTS_AT_A_TIME = 8;
const SHARED_PARTS = ['checks', 'engines', 'finalEngines', 'evidence', 'finalEvidence', 'path', 'events'];
const MAX_SHARED_PARTS = 2000;

type Row = [at: number, url: URL];

/** The forms of a host with and without `www.` and TLS are usually one server, so their rows share one limit. */
function rowsByHost(urls: URL[]): Row[][] {
  const hosts = new Map<string, Row[]>();
  for (const [at, url] of urls.entries()) {
    const host = withoutWww(url.host);
    const rows = hosts.get(host) ?? [];
    rows.push([at, url]);
    hosts.set(host, rows);
  }
  return [...hosts.values()];
}

/** Most URLs of a list fail and pass in the same few ways, so one copy of those parts serves them all. */
function createCompactor(): (explanation: Explanation) => Explanation {
  const copies = new Map<string, unknown>();
  function shared(value: unknown): unknown {
    const key = JSON.stringify(value);
    if (!copies.has(key) && copies.size < MAX_SHARED_PARTS) copies.set(key, value);
    return copies.get(key) ?? value;
  }
  // A new object, as one that was built by spreading keeps its fields in a hash table several times their size.
  return (explanation) =>
    Object.fromEntries(
      Object.entries(explanation).map(([key, value]) => [key, SHARED_PARTS.includes(key) ? shared(value) : value]),
    ) as unknown as Explanation;
}

/** Gives the results in the order of `urls`. */
export async function followList(
  origins: Origins,
  urls: URL[],
  concurrency: number,
  onProgress?: (progress: Progress) => void,
): Promise<FollowedUrl[]> {
  const results: FollowedUrl[] = new Array(urls.length);
  const startedMs = performance.now();
  const compact = createCompactor();
  let done = 0;
  let errors = 0;

  async function followRows(rows: Iterable<Row>): Promise<void> {
    for (const [at, url] of rows) {
      const followed = await followUrl(origins, url);
      results[at] = { ...followed, explanation: compact(followed.explanation) };
      done++;
      if (followed.explanation.final.reason === 'not-checked') errors++;
      const pagesPerSecond = (done * 1000) / (performance.now() - startedMs);
      onProgress?.({ done, queued: urls.length - done, errors, pagesPerSecond });
    }
  }

  async function followHost(rows: Row[]): Promise<void> {
    // The first goes alone, to get any cookie that the site requires.
    await followRows(rows.slice(0, 1));
    const rest = rows.slice(1).values();
    await Promise.all(Array.from({ length: concurrency }, () => followRows(rest)));
    await origins.closeIdleVisitors();
  }

  const hosts = new PQueue({ concurrency: HOSTS_AT_A_TIME });
  try {
    await hosts.addAll(rowsByHost(urls).map((rows) => () => followHost(rows)));
  } finally {
    hosts.clear();
  }
  return results;
}
