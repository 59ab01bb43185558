// `--preview`: looks past what a preview host does to keep a whole copy of the site out of search.
import type { Connection } from '../fetch/connection.ts';
import type { RobotsFile } from '../fetch/robots-file.ts';
import type { Reporter } from '../model/result.ts';
import { joinWords, shorten } from '../model/text.ts';
import { robotsRulesOf } from '../page/directives.ts';
import { groupLines, readRobotsLines } from '../robots/lines.ts';
import { groupsFor, parseRobots } from '../robots/rules.ts';

const SAMPLE_BYTES = 1024;

/** A group for one crawler is the site's own word, and stays. The lines keep their numbers, for the evidence. */
function withoutBlanketBan(robots: RobotsFile): RobotsFile {
  const bans = groupsFor(groupLines(readRobotsLines(robots.bytes)), '*')
    .flatMap(({ rules }) => rules)
    .filter(({ key, value }) => key === 'disallow' && /^(?:\/\*?|\*)$/.test(value));
  if (bans.length === 0) return robots;
  const lines = robots.bytes.toString('latin1').split(/\r\n|\r|\n/);
  for (const { number } of bans) lines[number - 1] = 'Disallow:';
  const bytes = Buffer.from(lines.join('\n'), 'latin1');
  return { ...robots, bytes, rules: parseRobots(bytes, robots.url) };
}

/** What the home page is sent with is taken for what every page is. A site below a path may have only its seed. */
async function blanketRulesOf(seed: URL, { client, download }: Connection): Promise<string[]> {
  for (const path of new Set(['/', seed.pathname])) {
    const answer = await download(client.origin + path, SAMPLE_BYTES);
    if (answer.kind === 'file') return robotsRulesOf(answer.reply.headers);
  }
  return [];
}

export async function lookPastPreview(
  served: RobotsFile,
  seed: URL,
  connection: Connection,
  reporter: Reporter,
): Promise<{ robots: RobotsFile; blanketRules?: string[] }> {
  const robots = withoutBlanketBan(served);
  const rules = await blanketRulesOf(seed, connection);
  const disregarded = [
    ...(rules.length > 0 ? [`"X-Robots-Tag: ${shorten(rules.join(', '))}"`] : []),
    ...(robots === served ? [] : ['"Disallow: /" in robots.txt']),
  ];
  if (disregarded.length > 0) reporter.notice(`--preview disregards ${joinWords(disregarded, 'and')}.`);
  return { robots, blanketRules: rules.length > 0 ? rules : undefined };
}
