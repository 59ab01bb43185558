import { createReadStream } from 'node:fs';
import { runAudit } from '../../commands/audit.ts';
import type { AuditSummary, Cause, Severity } from '../../model/audit.ts';
import { EXIT } from '../../model/exit-codes.ts';
import { counted, formatCount, shorten } from '../../model/text.ts';
import { AUDIT_OPTIONS } from '../../settings/audit-options.ts';
import type { Invocation } from '../command.ts';
import { settingsForUrl } from '../settings.ts';
import { fileLines } from '../summary.ts';
import { type Line, line, print, printJsonFrom, type Style } from '../terminal.ts';

const STYLES: Record<Severity, Style> = { error: 'red', warning: 'yellow', info: 'dim' };
const MAX_CAUSES_SHOWN = 20;
const INDENT = ' '.repeat(9);

function causeLines({ severity, title, rule, count, example, evidence, fix }: Cause): Line[] {
  const headline = line(
    [STYLES[severity], severity.padEnd(INDENT.length)],
    ['bold', `${title}: ${formatCount(count)}`],
    ['dim', ` (${rule})`],
  );
  const evidenceLines: Line[] = [
    INDENT + (count > 1 ? 'such as ' : '') + shorten(example, 150),
    ['dim', INDENT + shorten(evidence, 240)],
  ];
  return severity === 'info' ? [headline, ...evidenceLines] : [headline, ...evidenceLines, `${INDENT}Fix: ${fix}`];
}

function describe({ diagnosis, counts, reasons, causes, notes, sinceLast }: AuditSummary, files: string[]): Line[] {
  const lines: Line[] = [line(['bold', diagnosis])];
  if (reasons.length > 0) lines.push(reasons.map(({ count, reason }) => `${formatCount(count)} ${reason}`).join(', '));
  if (counts.closedToAnEngine > 0)
    lines.push([
      'red',
      `Of those that can, ${counted(counts.closedToAnEngine, 'is', 'are')} closed to Googlebot or Bingbot.`,
    ]);
  if (sinceLast)
    lines.push(
      `Since the audit of ${sinceLast.auditedAt.slice(0, 10)}: ${counted(sinceLast.new, 'new finding')}, ${formatCount(sinceLast.fixed)} fixed`,
    );
  lines.push(...causes.slice(0, MAX_CAUSES_SHOWN).flatMap((cause) => ['', ...causeLines(cause)]));
  if (causes.length > MAX_CAUSES_SHOWN)
    lines.push('', `The report has ${counted(causes.length - MAX_CAUSES_SHOWN, 'more cause')}.`);
  if (causes.length === 0) lines.push('', ['green', 'Nothing was found against the site.']);
  if (notes.length > 0) lines.push('', ...notes.map((note) => `Note: ${note}`));
  return [
    ...lines,
    '',
    ...fileLines(files),
    `Next: open ${files[0]}, or ask about one page with: sitetrawl explain URL`,
  ];
}

export async function run(invocation: Invocation): Promise<number> {
  const { args, context, json, quiet } = invocation;
  const [url = ''] = args;
  const settings = await settingsForUrl(AUDIT_OPTIONS, url, invocation);
  const { summary, files } = await runAudit(url, settings, context, ({ summary }, files) => ({ summary, files }));
  const { error, warning } = summary.findingCounts;
  const fails = (settings.failOn !== undefined && error > 0) || (settings.failOn === 'warning' && warning > 0);
  if (json) await printJsonFrom(createReadStream(files.find((file) => file.endsWith('.json')) ?? '', 'utf8'));
  else if (!quiet || fails) print(describe(summary, files));
  return fails ? EXIT.findings : EXIT.done;
}
