// What a robots.txt lets one crawler fetch, and what is wrong with the file.
import { usageError } from '../model/errors.ts';
import type { Problem } from '../model/problem.ts';
import { shorten } from '../model/text.ts';
import { parseHttpUrl, rawPathOf } from '../url/normalise.ts';
import { hideCredentials, parseSeed } from '../url/seed.ts';
import { groupLines, readRobotsLines } from './lines.ts';
import { lintRobots } from './lint.ts';
import type { Suggest } from './lint-lines.ts';
import { agentToken, groupsFor, parseRobots, type RobotsDecision } from './rules.ts';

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

export type RobotsSource = Pick<RobotsReport, 'file' | 'state' | 'meaning'> & { bytes: Buffer };

/** A URL to test against the rules. */
interface Target {
  url: string;
  path: string;
}

/** Stands in for the origin of a local file, which applies to any. */
const ANY_ORIGIN = 'https://robots.invalid';

function targetOf(text: string, origin: string | undefined): Target {
  const shown = `"${shorten(hideCredentials(text))}"`;
  const path = text.startsWith('/') ? parseHttpUrl(ANY_ORIGIN + text) : undefined;
  if (path) return { url: (origin ?? '') + rawPathOf(path), path: rawPathOf(path) };
  if (!/^https?:\/\//i.test(text))
    throw usageError(`${shown} is neither a path nor a full URL. Start it with / or with https://.`);
  const url = parseSeed(text);
  if (origin && url.origin !== origin) {
    throw usageError(
      `${shown} is not on ${origin}, and a robots.txt covers one scheme, host and port. Check it against ${url.origin}/robots.txt.`,
    );
  }
  return { url: url.origin + rawPathOf(url), path: rawPathOf(url) };
}

/** The URLs to test. `site` is the address that the user gave for robots.txt; if it is a page's, that page is tested too. */
export function targetsOf(urls: string[], site: URL | undefined): Target[] {
  const page = site && !['/', '/robots.txt'].includes(site.pathname) ? [site.origin + rawPathOf(site)] : [];
  return [...page, ...urls].map((text) => targetOf(text.trim(), site?.origin));
}

function agentLinesFor(bytes: Buffer, agent: string): RobotsReport['group'] {
  const token = agentToken(agent);
  const agentLines = groupsFor(groupLines(readRobotsLines(bytes)), token).flatMap(({ agents }) => agents);
  const naming = (name: string): RobotsReport['group'] =>
    agentLines
      .filter(({ value }) => name !== '' && agentToken(value) === name)
      .map(({ number, value }) => ({ line: number, agent: value }));
  const named = naming(token);
  return named.length > 0 ? named : naming('*');
}

export function robotsReport(source: RobotsSource, targets: Target[], agent: string, suggest: Suggest): RobotsReport {
  const { bytes, ...file } = source;
  const rules = parseRobots(bytes, ANY_ORIGIN);
  const decide = (path: string): RobotsDecision =>
    file.state === 'unavailable' ? { allowed: path === '/robots.txt' } : rules.decide(ANY_ORIGIN + path, agent);
  return {
    ...file,
    agent,
    group: agentLinesFor(bytes, agent),
    results: targets.map(({ url, path }) => ({ url, ...decide(path) })),
    problems: file.state === 'read' ? lintRobots(bytes, suggest) : [],
  };
}
