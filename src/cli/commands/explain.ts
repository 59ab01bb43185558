import { runExplain } from '../../commands/explain.ts';
import { EXIT } from '../../model/exit-codes.ts';
import type { Check, Explanation } from '../../model/explanation.ts';
import { EXPLAIN_OPTIONS } from '../../settings/explain-options.ts';
import type { Invocation } from '../command.ts';
import { settingsForUrl } from '../settings.ts';
import { type Line, line, type Piece, print, printJson } from '../terminal.ts';

const MARKS: Record<Check['outcome'], Piece> = {
  pass: ['green', 'ok  '],
  fail: ['red', 'NO  '],
  warn: ['yellow', 'note'],
  unknown: ['dim', '?   '],
  'not-reached': ['dim', '-   '],
};

function historyLines(history: Explanation['history']): Line[] {
  if (!history) return [];
  const { crawledAt, listed, reason, lastmod, firstSeen, changes } = history;
  const facts = [lastmod && `lastmod ${lastmod}`, firstSeen && `first seen ${firstSeen.slice(0, 10)}`];
  if (changes.length > 0) facts.push(`changes seen ${changes.map((time) => time.slice(0, 10)).join(', ')}`);
  return [
    '',
    `In the crawl of ${crawledAt.slice(0, 10)}: ${[listed ? 'listed' : `left out as ${reason}`, ...facts.filter(Boolean)].join('; ')}`,
  ];
}

function headline({ reason, fix }: Explanation): string {
  if (reason === 'not-checked') return 'could not be checked';
  if (reason) return `is left out: ${reason}`;
  return fix ? 'is closed to Googlebot or Bingbot, though other crawlers can index it' : 'can be indexed';
}

function describe(explanation: Explanation): Line[] {
  const { url, fix, path, checks, history } = explanation;
  return [
    line(['bold', `${url} ${headline(explanation)}`]),
    '',
    ...checks.map(({ name, outcome, detail }) =>
      line(
        '  ',
        MARKS[outcome],
        ` ${name.padEnd(detail ? 11 : 0)}${detail}`,
        outcome === 'fail' ? ['bold', '  <- decides'] : '',
      ),
    ),
    ...(fix ? ['', `Fix: ${fix}`] : []),
    ...(path.length > 1
      ? ['', 'The way there:', ...path.map((step, index) => `  ${index === 0 ? '  ' : '> '}${step}`)]
      : []),
    ...historyLines(history),
  ];
}

export async function run(invocation: Invocation): Promise<number> {
  const [url = ''] = invocation.args;
  const settings = await settingsForUrl(EXPLAIN_OPTIONS, url, invocation);
  const explanation = await runExplain(url, settings, invocation.context);
  if (invocation.json) printJson(explanation);
  else if (!invocation.quiet || explanation.fix) print(describe(explanation));
  return EXIT.done;
}
