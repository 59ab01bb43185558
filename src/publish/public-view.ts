// What a search engine would find at the site's public addresses.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { withConnection } from '../fetch/connection.ts';
import type { Download } from '../fetch/download.ts';
import { planRequests } from '../fetch/request-plan.ts';
import { fetchRobots, type RobotsFile } from '../fetch/robots-file.ts';
import { describeFailure } from '../model/answers.ts';
import { MAX_SITEMAP_BYTES } from '../model/limits.ts';
import { fileNameOf } from '../sitemap/names.ts';
import { gunzipIfPacked } from '../text/byte-stream.ts';
import { folderUrlOf, type Publishing } from './publication.ts';

/** Enough for a status, or for a key and the white space around it. */
const OPENING_BYTES = 1024;

function withPublicConnection<Result>(
  url: string,
  { settings, context, publication }: Publishing,
  work: Parameters<typeof withConnection<Result>>[3],
): Promise<Result> {
  const { origin } = new URL(url);
  const plan = planRequests(settings, context.env);
  // The login is for the crawled copy, which under `--public-url` is another origin.
  const client =
    origin === publication.loginOrigin ? plan.client : { ...plan.client, siteHeaders: {}, insecure: false };
  return withConnection(origin, { ...plan, client, retries: Math.min(plan.retries, 1) }, context.signal, work);
}

export function fetchPublicRobots(publishing: Publishing): Promise<RobotsFile> {
  const { origin } = new URL(publishing.publication.site);
  return withPublicConnection(origin, publishing, ({ download }) => fetchRobots(origin, download));
}

/** Those of the files `names` that the site answers with 403. A firewall's challenge says nothing of permissions. */
export function forbiddenFiles(names: string[], publishing: Publishing): Promise<string[]> {
  const folderUrl = folderUrlOf(publishing.publication);
  return withPublicConnection(folderUrl, publishing, async ({ download }) => {
    const forbidden: string[] = [];
    for (const name of names) {
      const served = await download(folderUrl + name, OPENING_BYTES);
      // Stop at the first failure, or a site that is down would cost a time-out for each file.
      if (served.kind === 'failure') break;
      if (served.kind === 'http-error' && served.status === 403 && !served.challenge) forbidden.push(name);
    }
    return forbidden;
  });
}

function downloadProblem(served: Exclude<Download, { kind: 'file' }>): string {
  return served.kind === 'endless-redirect'
    ? 'redirects without end'
    : `cannot be fetched (${describeFailure(served)})`;
}

/** Why IndexNow would not find its key at `keyUrl`, if it would not. Many sites answer 200 for any URL. */
export async function keyFileProblem(keyUrl: string, key: string, publishing: Publishing): Promise<string | undefined> {
  const served = await withPublicConnection(keyUrl, publishing, ({ download }) => download(keyUrl, OPENING_BYTES));
  if (served.kind !== 'file') return downloadProblem(served);
  return served.reply.body.toString().trim() === key ? undefined : 'does not hold the key';
}

/** A server may unpack a .gz file on the way, so both sides are compared unpacked. */
async function isSame(served: Buffer, path: string): Promise<boolean> {
  const unpacked = (bytes: Buffer): Promise<Buffer> => buffer(gunzipIfPacked([bytes]));
  const written = readFileSync(path);
  return served.equals(written) || served.equals(await unpacked(written));
}

async function sitemapProblem(served: Download, path: string): Promise<string | undefined> {
  if (served.kind !== 'file') return downloadProblem(served);
  return (await isSame(served.reply.body, path)) ? undefined : 'is not the file that was uploaded';
}

/** Warns when the public sitemap is not the one that we wrote, or robots.txt does not name it. */
export async function checkPublicView(publishing: Publishing): Promise<void> {
  const { publication, reporter } = publishing;
  const { sitemapUrl, files } = publication;
  const served = await withPublicConnection(sitemapUrl, publishing, ({ download }) =>
    download(sitemapUrl, MAX_SITEMAP_BYTES + 1),
  );
  const problem = await sitemapProblem(served, files.find((path) => basename(path) === fileNameOf(sitemapUrl)) ?? '');
  if (problem)
    reporter.warn(
      `${sitemapUrl} ${problem}. Check that --upload names the folder that is served there (or set --sitemap-base), and clear any cache.`,
    );

  const robots = await fetchPublicRobots(publishing);
  if (robots.error)
    reporter.warn(`${robots.url} could not be checked for its Sitemap line: ${describeFailure(robots.error)}.`);
  else if (!robots.rules.sitemaps.includes(sitemapUrl))
    reporter.warn(
      `${robots.url} does not name the sitemap. Add "Sitemap: ${sitemapUrl}" to it, or use --remote-robots.`,
    );
}
