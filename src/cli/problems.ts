// A file's problems, as the terminal shows them.
import type { Problem } from '../model/problem.ts';
import { formatCount } from '../model/text.ts';
import { type Line, line } from './terminal.ts';

function repeatsOf({ count, lines }: Problem): Line[] {
  if (count === 1) return [];
  const where = lines.length === 1 ? 'on line' : count > lines.length ? 'first on lines' : 'on lines';
  return [line(['dim', `    ${formatCount(count)} times, ${where} ${lines.join(', ')}`])];
}

export const problemLines = (problems: Problem[]): Line[] =>
  problems.flatMap((problem) => {
    const { severity, lines, message, fix } = problem;
    const where = lines.length > 0 ? `, line ${lines[0]}` : '';
    return [
      line('  ', [severity === 'error' ? 'red' : 'yellow', severity], `${where}: ${message}`),
      ...repeatsOf(problem),
      `    Fix: ${fix}`,
    ];
  });
