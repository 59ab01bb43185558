// Answers a site's requests from a folder, as a static host would.
import { lookup as mediaTypeOfFile } from 'mrmime';
import { describeFileError } from '../../model/errors.ts';
import type { RequestStats } from '../../model/pace.ts';
import type { FailurePage } from '../../model/page.ts';
import type { Headers, Reply } from '../../model/reply.ts';
import { normaliseEscapes, withoutQuery } from '../../url/normalise.ts';
import type { BodyPlanner } from '../exchange.ts';
import type { Outgoing, SiteClient } from '../site-client.ts';
import { readStart, type SiteFolder, sitemapsOf } from './site-folder.ts';
import type { HostSetup, StaticHost } from './static-host.ts';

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

function readFile(folder: SiteFolder, file: string, ownHeaders: Headers, planBody: BodyPlanner): Reply {
  const headers: Headers = { 'content-type': mediaTypeOfFile(file), ...ownHeaders };
  const body = readStart(folder, file, (size) => {
    headers['content-length'] = String(size);
    return planBody(200, headers).maxBytes;
  });
  return replyOf(200, headers, body, body.length < Number(headers['content-length']));
}

export class FolderClient implements SiteClient {
  readonly origin: string;
  readonly userAgent: string;
  readonly stats: RequestStats = { requests: 0, bytes: 0 };
  readonly sitemapUrls: string[];
  readonly #host: StaticHost;
  readonly #setup: HostSetup;

  constructor(host: StaticHost, setup: HostSetup, origin: string, userAgent: string) {
    const { folder, mountPath } = setup;
    this.#host = host;
    this.#setup = setup;
    this.origin = origin;
    this.userAgent = userAgent;
    this.sitemapUrls = sitemapsOf(folder, mountPath !== '').map((file) => origin + mountPath + file);
  }

  isOwn(url: string): boolean {
    return url.startsWith(`${this.origin}/`);
  }

  async get(url: string, planBody: BodyPlanner): Promise<Reply | FailurePage> {
    if (!this.isOwn(url)) return failureOf('it is on another site, and a folder is read without the network');
    this.stats.requests++;
    const address = url.slice(this.origin.length);
    const route = this.#host.route(this.origin, address);
    if (route.kind === 'error') return replyOf(route.status);
    if (route.kind === 'redirect') return replyOf(route.status, { location: route.location });
    // A rule for every path that has no file must not make robots.txt unreadable, which would stop the run.
    if (route.kind === 'proxy')
      return address === '/robots.txt' ? replyOf(404) : failureOf('another server answers it, by a rule in _redirects');
    const headers = this.#setup.rules.headers.headersFor(this.origin, normaliseEscapes(withoutQuery(address)));
    if (headers['basic-auth']) return replyOf(401);
    try {
      const reply = readFile(this.#setup.folder, route.file, headers, planBody);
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
}
