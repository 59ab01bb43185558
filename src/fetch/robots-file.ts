import { describeFailure } from '../model/answers.ts';
import { failure } from '../model/errors.ts';
import { ENGINES } from '../model/evidence.ts';
import { MAX_ROBOTS_BYTES } from '../model/limits.ts';
import type { FailurePage, HttpErrorPage } from '../model/page.ts';
import { ROBOTS_TOKEN } from '../model/product.ts';
import type { Reply } from '../model/reply.ts';
import type { Reporter } from '../model/result.ts';
import { challengerOfPage } from '../page/challenge.ts';
import { sniffKind } from '../page/content-type.ts';
import { scanHtml } from '../page/html/scanner.ts';
import { parseRobots, type Robots } from '../robots/rules.ts';
import type { Connection } from './connection.ts';
import type { Download, Downloader } from './download.ts';
import { PROXY_LOGIN_ADVICE } from './failures.ts';

/** The 4xx statuses which mean that the file is missing or not public. Others, such as a firewall's 406, leave that unknown. */
const NO_FILE_STATUSES = new Set([401, 403, 404, 410]);

export interface RobotsFile {
  url: string;
  rules: Robots;
  /** Empty when the site has none. */
  bytes: Buffer;
  /** Why it could not be read. No permission may then be assumed. */
  error?: FailurePage | HttpErrorPage;
  /** What came in its place, when that may be a firewall's answer as well as the site's. */
  withheldBy?: string;
}

const isHtml = ({ body }: Reply): boolean =>
  sniffKind(body) === 'html' && !/^\s*user-agent\s*:/im.test(body.toString('latin1'));

/** A challenge with status 200 would otherwise read as a file with no rules. */
function unlessChallenge(result: Download): Download {
  if (result.kind !== 'file' || !isHtml(result.reply)) return result;
  const { status, body } = result.reply;
  const challenge = challengerOfPage(scanHtml(body), body);
  return challenge ? { kind: 'http-error', status, challenge } : result;
}

function withheldBy(result: Download): string | undefined {
  if (result.kind === 'file') return isHtml(result.reply) ? 'an HTML page' : undefined;
  return result.kind === 'http-error' && result.status === 403 ? 'HTTP 403' : undefined;
}

/** Fetches a site's robots.txt. By RFC 9309 there is none when it is missing, forbidden or redirects without end. */
export async function fetchRobots(origin: string, download: Downloader): Promise<RobotsFile> {
  const url = `${origin}/robots.txt`;
  // One byte more than the limit shows the parser that the file was truncated.
  const result = unlessChallenge(await download(url, MAX_ROBOTS_BYTES + 1));
  const bytes = result.kind === 'file' ? result.reply.body : Buffer.alloc(0);
  const isError =
    result.kind === 'failure' ||
    (result.kind === 'http-error' && (!NO_FILE_STATUSES.has(result.status) || result.challenge));
  return {
    url,
    bytes,
    rules: parseRobots(bytes, url),
    error: isError ? result : undefined,
    withheldBy: withheldBy(result),
  };
}

/** True for a 4xx that search engines take for a missing robots.txt, and sitetrawl for a refusal. */
export const isOddRefusal = ({ status }: HttpErrorPage): boolean =>
  status < 500 && status !== 429 && !NO_FILE_STATUSES.has(status);

/** The next step after an error that stops a run. */
export function adviceOn(error: FailurePage | HttpErrorPage): string {
  if (error.kind === 'failure') return error.advice ?? 'Check that the site is up, and try again.';
  if (error.status === 407) return PROXY_LOGIN_ADVICE;
  if (error.challenge || error.status === 403 || (isOddRefusal(error) && error.status !== 408)) {
    return "Let sitetrawl through the site's firewall: allow its user agent, or a secret that you send with --header.";
  }
  if (error.status === 401) return 'Give the right login with --auth USER:PASS.';
  return error.status === 429 ? 'Try again later, with a lower --rate.' : 'Try again when the site has recovered.';
}

export function requireRobots({ url, error }: RobotsFile): void {
  if (!error) return;
  const consequence = error.kind === 'http-error' ? ' Without it, no page may be crawled.' : '';
  const isOdd = error.kind === 'http-error' && isOddRefusal(error);
  const ifNone = isOdd ? ' If the site has no robots.txt, make it answer 404, or use --ignore-robots.' : '';
  throw failure(`Cannot read ${url}: ${describeFailure(error)}.${consequence} ${adviceOn(error)}${ifNone}`);
}

/** Reads robots.txt. Unless it is disregarded, one that cannot be read stops the run. */
export async function obeyRobots(
  connection: Connection,
  ignoreRobots: boolean,
  reporter: Reporter,
  amend = (file: RobotsFile): RobotsFile => file,
): Promise<RobotsFile> {
  const read = await fetchRobots(connection.client.origin, connection.download);
  connection.signal.throwIfAborted();
  if (ignoreRobots) return read;
  requireRobots(read);
  const robots = amend(read);
  if (robots.bytes.length > MAX_ROBOTS_BYTES) {
    reporter.warn(`${robots.url} is over the limit of 500 KiB. Like Google, sitetrawl ignores the rest. Shorten it.`);
  }
  return robots;
}

const CRAWLER_NAMES = new RegExp([...ENGINES, ROBOTS_TOKEN].join('|'), 'i');

/** A file that names none of them closes no page to an engine that it opens to us. */
export const namesCrawler = ({ bytes }: RobotsFile): boolean => CRAWLER_NAMES.test(bytes.toString('latin1'));
