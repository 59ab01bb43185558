// The protocol's own elements inside one <url> or <sitemap>.

import { quoted } from '../../model/problem-list.ts';
import { joinWords } from '../../model/text.ts';
import type { SitemapItem, XmlNode } from '../read/events.ts';
import { type CheckContext, checkDate, isDecimalIn } from './values.ts';

const FIELDS = { page: ['loc', 'lastmod', 'changefreq', 'priority'], sitemap: ['loc', 'lastmod'] };
const FREQUENCIES = ['always', 'hourly', 'daily', 'weekly', 'monthly', 'yearly', 'never'];

function checkValue({ name, line, text }: XmlNode, context: CheckContext): void {
  const value = text.trim();
  if (name === 'lastmod') checkDate(value, name, line, context);
  // Search engines ignore these two, so a wrong value costs the page nothing.
  else if (name === 'changefreq' && !FREQUENCIES.includes(value)) {
    context.problems.againstSchema(
      'changefreq-invalid',
      line,
      `The changefreq ${quoted(value)} is not one of the allowed words.`,
      `Use ${joinWords(FREQUENCIES, 'or')}, or leave it out.`,
    );
  } else if (name === 'priority' && !isDecimalIn(value, 0, 1)) {
    context.problems.againstSchema(
      'priority-invalid',
      line,
      `The priority ${quoted(value)} is not a number from 0.0 to 1.0.`,
      'Write it with a point, such as 0.8, or leave it out.',
    );
  }
}

export function checkFields(entry: XmlNode, kind: SitemapItem['kind'], context: CheckContext): void {
  const { problems } = context;
  const fields = FIELDS[kind];
  const seen: string[] = [];
  let furthest = { rank: -1, name: '' };
  for (const child of entry.children) {
    const { name, line } = child;
    if (child.namespace !== entry.namespace) {
      furthest = { rank: fields.length, name };
      continue;
    }
    const rank = fields.indexOf(name);
    if (rank < 0) {
      const fix = `Use only ${joinWords(fields, 'and')}, in lower case. An extension's element needs its prefix.`;
      problems.againstSchema(
        'unknown-field',
        line,
        `The element ${quoted(name)} does not belong in <${entry.name}>.`,
        fix,
      );
    } else if (seen.includes(name)) {
      const fix = `Keep one. Each URL needs a <${entry.name}> of its own.`;
      problems.add(
        name === 'loc' ? 'error' : problems.schemaSeverity,
        'doubled-field',
        line,
        `<${name}> comes twice in one entry, the second time as ${quoted(child.text)}.`,
        fix,
      );
    } else {
      seen.push(name);
      if (rank > furthest.rank) furthest = { rank, name };
      else
        problems.againstSchema(
          'element-order',
          line,
          `<${name}> comes after ${quoted(furthest.name)}, which the schema does not allow.`,
          `Use the order ${fields.join(', ')}, and then any extensions.`,
        );
      checkValue(child, context);
    }
  }
}
