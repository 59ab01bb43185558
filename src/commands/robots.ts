// `sitetrawl robots`: reads a robots.txt from a file or a site, and reports on it.
import { withConnection } from '../fetch/connection.ts';
import { planRequests } from '../fetch/request-plan.ts';
import { fetchRobotsSource } from '../fetch/robots-source.ts';
import { type InputContext, nameOfInput, readInput, urlNamedBy } from '../import/file-or-url.ts';
import { interruptible } from '../model/context.ts';
import { usageError } from '../model/errors.ts';
import { MAX_ROBOTS_BYTES } from '../model/limits.ts';
import { type RobotsReport, type RobotsSource, robotsReport, targetsOf } from '../robots/report.ts';
import type { RequestSettings } from '../settings/options.ts';
import { closestWord } from '../settings/suggest.ts';

export type { RobotsReport };

async function readLocal(path: string, context: InputContext): Promise<RobotsSource> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of readInput(path, context)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_ROBOTS_BYTES) break;
  }
  return { file: nameOfInput(path), state: 'read', bytes: Buffer.concat(chunks) };
}

function readRemote(url: URL, settings: RequestSettings, { env, signal }: InputContext): Promise<RobotsSource> {
  return withConnection(url.origin, planRequests(settings, env, url), signal, ({ download }) =>
    fetchRobotsSource(url.origin, download, signal),
  );
}

export async function runRobots(
  source: string,
  urls: string[],
  settings: RequestSettings & { agent: string },
  context: InputContext,
): Promise<RobotsReport> {
  const site = urlNamedBy(source);
  const targets = targetsOf(urls, site);
  const robots = await interruptible(context, () =>
    site ? readRemote(site, settings, context) : readLocal(source, context),
  );
  const report = robotsReport(robots, targets, settings.agent, closestWord);
  if (!site && report.problems.some(({ code }) => code === 'binary'))
    throw usageError(`${report.file} is binary data, not a robots.txt. Unpack it, or save it as plain text.`);
  return report;
}
