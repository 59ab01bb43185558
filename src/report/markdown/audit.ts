// An audit's summary in Markdown.
import type { AuditData, Cause, Finding } from '../../model/audit.ts';
import { counted, formatCount } from '../../model/text.ts';
import { code, documentOf, MAX_ITEMS, prose, section } from './text.ts';

const HEADING = '## Audit of ';

export const isAuditMarkdown = (opening: string): boolean => opening.startsWith(`${HEADING}\``);

function sectionOf<Item>(title: string, items: Iterable<Item>, describe: (item: Item) => string | false): string[] {
  const shown: string[] = [];
  let total = 0;
  for (const item of items) {
    const line = describe(item);
    if (line && ++total <= MAX_ITEMS) shown.push(line);
  }
  return section(title, shown, total);
}

const isLoss = ({ rule }: Finding): boolean => rule === 'page-lost';

function changeBlocks({ summary: { sinceLast }, findings, fixed, noLongerIndexable }: AuditData): string[] {
  if (!sinceLast) return [];
  const { isBaseline, auditedAt } = sinceLast;
  const withEvidence = ({ url, evidence }: { url: string; evidence: string }): string =>
    `${code(url)}: ${code(evidence)}`;
  return [
    `Since the ${isBaseline ? 'baseline' : 'audit'} of ${prose(auditedAt.slice(0, 10))}: ${counted(sinceLast.new, 'new finding')}, ${formatCount(sinceLast.fixed)} fixed.`,
    ...(isBaseline
      ? sectionOf('Lost pages', findings(), (each) => isLoss(each) && withEvidence(each))
      : sectionOf('No longer indexable', noLongerIndexable(), withEvidence)),
    ...sectionOf(
      'New errors and warnings',
      findings(),
      (each) =>
        each.isNew &&
        each.severity !== 'info' &&
        !isLoss(each) &&
        `**${each.severity}** ${code(each.rule)} ${withEvidence(each)}`,
    ),
    ...sectionOf('Fixed', fixed(), ({ rule, url, severity }) => severity !== 'info' && `${code(rule)} ${code(url)}`),
  ];
}

const describeCause = ({ severity, title, detail, rule, count, example, evidence, fix }: Cause): string | false =>
  severity !== 'info' &&
  [
    `**${severity}** ${prose(title)}${detail && `, ${code(detail)}`}: ${formatCount(count)} (${code(rule)})`,
    `${count > 1 ? 'Such as ' : ''}${code(example)}: ${code(evidence)}`,
    `Fix: ${prose(fix)}`,
  ].join('\n  - ');

export function auditMarkdown(data: AuditData): string {
  const { site, diagnosis, findingCounts, causes, notes, ignored = [] } = data.summary;
  return documentOf([
    HEADING + code(site),
    `**${diagnosis}.** ${counted(findingCounts.error, 'error')}, ${counted(findingCounts.warning, 'warning')}.`,
    ...changeBlocks(data),
    ...sectionOf('Causes', causes, describeCause),
    ...sectionOf('Ignored', ignored, ({ ignore, count }) => `${formatCount(count)} by ${code(ignore)}`),
    ...sectionOf('Notes', notes, code),
  ]);
}
