import { type RobotsReport, runRobots } from '../../commands/robots.ts';
import { EXIT } from '../../model/exit-codes.ts';
import { shorten } from '../../model/text.ts';
import { ROBOTS_OPTIONS } from '../../settings/file-commands.ts';
import { REQUEST_OPTIONS } from '../../settings/options.ts';
import type { Invocation } from '../command.ts';
import { problemLines } from '../problems.ts';
import { valuesFor } from '../settings.ts';
import { type Line, line, print, printJson } from '../terminal.ts';

function describeGroup({ agent, group }: RobotsReport): string {
  const [first] = group;
  if (!first) return `No group applies to ${agent}, so it may fetch everything.`;
  const where = `line${group.length > 1 ? 's' : ''} ${shorten(group.map((each) => each.line).join(', '))}`;
  return `${agent} follows the group "User-agent: ${shorten(first.agent)}" (${where}).`;
}

function describeResults({ results, state }: RobotsReport): Line[] {
  const otherwise = { read: 'no rule matches', missing: 'no robots.txt', unavailable: 'robots.txt is unavailable' }[
    state
  ];
  return results.map(({ url, allowed, line: number, rule }) => {
    const isItself = /^(?:https?:\/\/[^/]+)?\/robots\.txt$/.test(url);
    const reason = rule ? `line ${number}: ${shorten(rule)}` : isItself ? 'robots.txt is always allowed' : otherwise;
    return line('  ', allowed ? ['green', 'allowed   '] : ['red', 'disallowed'], `  ${url}  (${reason})`);
  });
}

export async function run({ args: [source = '', ...urls], layers, context, json, quiet }: Invocation): Promise<number> {
  const settings = valuesFor({ ...ROBOTS_OPTIONS, ...REQUEST_OPTIONS }, layers);
  const report = await runRobots(source, urls, settings, { ...context, openStdin: () => process.stdin });
  if (json) printJson(report);
  else {
    const { file, meaning, problems, state } = report;
    if (!quiet || state === 'unavailable') print([line(['bold', file], `: ${meaning ?? describeGroup(report)}`)]);
    print(describeResults(report));
    if (problems.length > 0) print(['', ...problemLines(problems)]);
    else if (!quiet && state === 'read') print(['', 'The file has no problems.']);
  }
  return EXIT.done;
}
