// `npm run generate`: rewrites the files that derive from the source. A test fails while they are stale.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { RULE_TOPICS } from '../dist/audit/rules.js';
import { COMMANDS } from '../dist/cli/commands.js';
import { configSchema } from '../dist/settings/config-keys.js';
import { configTemplate } from '../dist/settings/config-template.js';
import { flagOf } from '../dist/settings/option.js';
import { DISPLAY_OPTIONS } from '../dist/settings/options.js';

const cell = (text) => text.replaceAll('|', '\\|');

/** Padded as the formatter would, so that the linter accepts it. */
function table(head, body) {
  const rows = [head, ...body].map((row) => row.map(cell));
  const widths = head.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const rule = widths.map((width) => '-'.repeat(width));
  return rows
    .toSpliced(1, 0, rule)
    .map((row) => `| ${row.map((text, column) => text.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}

function optionRow([key, { kind, help, default: fallback }]) {
  const name = kind.fileOnly
    ? `\`${key}\` (config file)`
    : `\`${[flagOf(key), kind.placeholder].filter(Boolean).join(' ')}\``;
  const range = /^(?:auto, or |a (?:whole )?number)/.test(kind.expected) ? `. Takes ${kind.expected}` : '';
  const shown = fallback === false ? '' : String(fallback ?? '');
  return [name, help.replaceAll('*', '\\*') + range, shown && `\`${shown}\``];
}

/** Each option once, under the first heading that has it. */
function optionTables() {
  const seen = new Set();
  const topics = [...COMMANDS.flatMap((command) => Object.entries(command.topics)), ['Display', DISPLAY_OPTIONS]];
  const sections = topics.flatMap(([heading, options]) => {
    const fresh = Object.entries(options).filter(([key]) => !seen.has(key) && seen.add(key));
    return fresh.length === 0
      ? []
      : `### ${heading}\n\n${table(['Option', 'Meaning', 'Default'], fresh.map(optionRow))}`;
  });
  return sections.join('\n\n');
}

const commandTable = () =>
  table(
    ['Command', 'Job'],
    COMMANDS.map(({ name, args, summary }) => [`\`sitetrawl ${[name, args].filter(Boolean).join(' ')}\``, summary]),
  );

const ruleItem = ({ id, severity, when }) => `- **\`${id}\`** (${severity}): ${when}.`;

const ruleLists = () =>
  Object.entries(RULE_TOPICS)
    .map(([topic, rules]) => `### ${topic}\n\n${rules.map(ruleItem).join('\n')}`)
    .join('\n\n');

export const pathOf = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

/** The file `name` with the text between each pair of markers replaced. */
function withSections(name, sections) {
  return readFileSync(pathOf(name), 'utf8').replace(
    /(<!-- generated: (\w+) -->\n)[\s\S]*?(<!-- end -->)/g,
    (_, start, key, end) => `${start}${sections[key]}\n${end}`,
  );
}

export const generatedFiles = () => ({
  'config/schema.json': `${JSON.stringify(configSchema(), null, 2)}\n`,
  'config/sitetrawl.yaml': `# yaml-language-server: $schema=schema.json\n${configTemplate()}`,
  'docs/audit-rules.md': withSections('docs/audit-rules.md', { rules: ruleLists() }),
  'docs/options.md': withSections('docs/options.md', { commands: commandTable(), options: optionTables() }),
});

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [name, content] of Object.entries(generatedFiles())) writeFileSync(pathOf(name), content);
}
