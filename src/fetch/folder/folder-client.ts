// Answers a site's requests from a folder, as a static host would.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { unescape as decodeLoosely } from 'node:querystring';
import { lookup as mediaTypeOfFile } from 'mrmime';
import { describeFileError } from '../../model/errors.ts';
import type { RequestStats } from '../../model/pace.ts';
import type { FailurePage } from '../../model/page.ts';
import type { Headers, Reply } from '../../model/reply.ts';
import { withoutQuery } from '../../url/normalise.ts';
import type { BodyPlanner } from '../exchange.ts';
import type { Outgoing, SiteClient } from '../site-client.ts';
import { fileOnDisk, type SiteFolder } from './site-folder.ts';
import { routeOf } from './static-routes.ts';

const NO_BODY = Buffer.alloc(0);

/** There is no `Last-Modified`, since a file's time is that of the build. */
const replyOf = (status: number, headers: Headers = {}, body: Buffer = NO_BODY, truncated = false): Reply => ({
  kind: 'reply',
  status,
  headers,
  body,
  truncated,
  waitedMs: 0,
  receivedAtMs: Date.now(),
});

const failureOf = (message: string): FailurePage => ({ kind: 'failure', message, retryable: false });

/** Reads without the thread pool, which would take longer than the reading itself. */
function readFile(path: string, planBody: BodyPlanner): Reply {
  const descriptor = openSync(path, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const headers = { 'content-type': mediaTypeOfFile(path), 'content-length': String(size) };
    const body = Buffer.allocUnsafe(Math.min(size, planBody(200, headers).maxBytes));
    const length = readSync(descriptor, body, 0, body.length, 0);
    return replyOf(200, headers, body.subarray(0, length), length < size);
  } finally {
    closeSync(descriptor);
  }
}

export class FolderClient implements SiteClient {
  readonly origin: string;
  readonly userAgent: string;
  readonly stats: RequestStats = { requests: 0, bytes: 0 };
  readonly #folder: SiteFolder;
  /** The decoded path at which the folder is published, with no trailing slash. */
  readonly #mountPath: string;

  constructor(folder: SiteFolder, origin: string, mountPath: string, userAgent: string) {
    this.#folder = folder;
    this.origin = origin;
    this.#mountPath = decodeLoosely(mountPath);
    this.userAgent = userAgent;
  }

  isOwn(url: string): boolean {
    return url.startsWith(`${this.origin}/`);
  }

  async get(url: string, planBody: BodyPlanner): Promise<Reply | FailurePage> {
    if (!this.isOwn(url)) return failureOf('it is on another site, and a folder is read without the network');
    this.stats.requests++;
    const address = withoutQuery(url);
    const route = this.#routeOf(address.slice(this.origin.length));
    if (route === 'missing') return replyOf(404);
    if (route === 'add-slash') return replyOf(301, { location: `${address}/${url.slice(address.length)}` });
    try {
      const reply = readFile(fileOnDisk(this.#folder, route.file), planBody);
      this.stats.bytes += reply.body.length;
      return reply;
    } catch (error) {
      return failureOf(`its file cannot be read: ${describeFileError(error)}`);
    }
  }

  async send({ url, method }: Outgoing, planBody: BodyPlanner): Promise<Reply | FailurePage> {
    return method === 'GET' || !this.isOwn(url) ? this.get(url, planBody) : replyOf(405);
  }

  async close(): Promise<void> {}

  #routeOf(escapedPath: string): ReturnType<typeof routeOf> {
    // An escaped slash is part of a name, and no file's name has one.
    if (/%2f/i.test(escapedPath)) return 'missing';
    const path = decodeLoosely(escapedPath);
    if (!`${path}/`.startsWith(`${this.#mountPath}/`)) return 'missing';
    return routeOf(this.#folder, path.slice(this.#mountPath.length));
  }
}
