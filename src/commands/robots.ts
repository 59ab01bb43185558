// What a robots.txt lets one crawler fetch, and what is wrong with the file.
import { withConnection } from '../fetch/connection.ts';
import type { Download } from '../fetch/download.ts';
import { planRequests, withoutLogin } from '../fetch/request-plan.ts';
import { fetchRobots, requireRobots } from '../fetch/robots-file.ts';
import { type InputContext, nameOfInput, readInput, urlNamedBy } from '../import/file-or-url.ts';
import { interruptible } from '../model/context.ts';
import { usageError } from '../model/errors.ts';
import { MAX_ROBOTS_BYTES } from '../model/limits.ts';
import type { Problem } from '../model/problem.ts';
import { shorten } from '../model/text.ts';
import { groupLines, readRobotsLines } from '../robots/lines.ts';
import { lintRobots } from '../robots/lint.ts';
import { agentToken, groupsFor, parseRobots, type RobotsDecision } from '../robots/rules.ts';
import type { RequestSettings } from '../settings/options.ts';
import { closestWord } from '../settings/suggest.ts';
import { parseHttpUrl, rawPathOf } from '../url/normalise.ts';
import { hideCredentials, parseSeed } from '../url/seed.ts';

export interface RobotsReport {
  file: string;
  state: 'read' | 'missing' | 'unavailable';
  /** What the server's answer means, when it gave no file. */
  meaning?: string;
  agent: string;
  /** The `User-agent` lines that select the agent's rules. */
  group: { line: number; agent: string }[];
  results: (RobotsDecision & { url: string })[];
  problems: Problem[];
}

type Source = Pick<RobotsReport, 'file' | 'state' | 'meaning'> & { bytes: Buffer };

/** Stands in for the origin of a local file, which applies to any. */
const ANY_ORIGIN = 'https://robots.invalid';

function targetOf(text: string, origin: string | undefined): { url: string; path: string } {
  const shown = `"${shorten(hideCredentials(text))}"`;
  const path = text.startsWith('/') ? parseHttpUrl(ANY_ORIGIN + text) : undefined;
  if (path) return { url: (origin ?? '') + rawPathOf(path), path: rawPathOf(path) };
  if (!/^https?:\/\//i.test(text))
    throw usageError(`${shown} is neither a path nor a full URL. Start it with / or with https://.`);
  const url = withoutLogin(parseSeed(text));
  if (origin && url.origin !== origin) {
    throw usageError(
      `${shown} is not on ${origin}, and a robots.txt covers one scheme, host and port. Check it against ${url.origin}/robots.txt.`,
    );
  }
  return { url: url.href, path: rawPathOf(url) };
}

async function readLocal(path: string, context: InputContext): Promise<Source> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of readInput(path, context)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_ROBOTS_BYTES) break;
  }
  return { file: nameOfInput(path), state: 'read', bytes: Buffer.concat(chunks) };
}

function readRemote(url: URL, settings: RequestSettings, { env, signal }: InputContext): Promise<Source> {
  return withConnection(url.origin, planRequests(settings, env, url), signal, async ({ download }) => {
    let answer: Download | undefined;
    const robots = await fetchRobots(url.origin, async (...request) => (answer = await download(...request)));
    signal?.throwIfAborted();
    const { url: file, bytes, fault } = robots;
    // Neither says what the site tells a search engine.
    if (fault?.kind === 'failure' || fault?.challenge) requireRobots(robots);
    if (answer?.kind === 'file') return { file, bytes, state: 'read' };
    const cause =
      answer?.kind === 'http-error' ? `The server answers HTTP ${answer.status}` : 'Its redirects lead nowhere';
    const effect = fault
      ? 'Crawlers must then fetch nothing. Google stops for 12 hours, then uses its last good copy for 30 days. Make it answer 200 or 404.'
      : 'Crawlers take it that the site has no robots.txt, and may fetch everything.';
    return { file, bytes, state: fault ? 'unavailable' : 'missing', meaning: `${cause}. ${effect}` };
  });
}

export async function runRobots(
  source: string,
  urls: string[],
  settings: RequestSettings & { agent: string },
  context: InputContext,
): Promise<RobotsReport> {
  const { agent } = settings;
  const site = urlNamedBy(source);
  // Any address of a site means its /robots.txt. A page's address is a question too.
  const page = site && !['/', '/robots.txt'].includes(site.pathname) ? [withoutLogin(site).href] : [];
  const targets = [...page, ...urls].map((text) => targetOf(text.trim(), site?.origin));
  const { bytes, ...origin } = await interruptible(context, () =>
    site ? readRemote(site, settings, context) : readLocal(source, context),
  );
  const problems = origin.state === 'read' ? lintRobots(bytes, closestWord) : [];
  if (!site && problems.some(({ code }) => code === 'binary'))
    throw usageError(`${origin.file} is binary data, not a robots.txt. Unpack it, or save it as plain text.`);

  const rules = parseRobots(bytes, ANY_ORIGIN);
  const results = targets.map(({ url, path }) => ({
    url,
    ...(origin.state === 'unavailable' ? { allowed: path === '/robots.txt' } : rules.decide(ANY_ORIGIN + path, agent)),
  }));
  const token = agentToken(agent);
  const agentLines = groupsFor(groupLines(readRobotsLines(bytes)), token).flatMap(({ agents }) => agents);
  const naming = (name: string): RobotsReport['group'] =>
    agentLines
      .filter(({ value }) => name !== '' && agentToken(value) === name)
      .map(({ number, value }) => ({ line: number, agent: value }));
  return { ...origin, agent, group: naming(token).length > 0 ? naming(token) : naming('*'), results, problems };
}
