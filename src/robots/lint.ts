// Warnings about a robots.txt: the places where crawlers will not read it as its author meant.
import { isUtf8 } from 'node:buffer';
import { MAX_ROBOTS_BYTES } from '../model/limits.ts';
import type { Problem } from '../model/problem.ts';
import { ProblemList, quoted } from '../model/problem-list.ts';
import { groupLines, isRule, type RobotsLine, readRobotsLines, textOf, utf16EncodingOf } from './lines.ts';
import { lintLine, type Suggest } from './lint-lines.ts';
import { agentToken, groupsFor } from './rules.ts';

const LINE_END = /\r\n|\r|\n/;
const BLOCKS_ALL = /^(?:\/\**|\*+)$/;

function lintBytes(bytes: Uint8Array, text: string, problems: ProblemList): void {
  if (bytes.length > MAX_ROBOTS_BYTES) {
    const message = 'The file is over 500 KiB. Crawlers ignore it from here on, and so does this check.';
    const fix = 'Shorten it: one pattern with * can stand for many rules.';
    problems.warn('too-large', text === '' ? 1 : text.trimEnd().split(LINE_END).length + 1, message, fix);
  }
  if (utf16EncodingOf(bytes)) {
    const message = 'The file is UTF-16. sitetrawl reads it, but Google finds no rule in it and may fetch everything.';
    problems.warn('utf-16', 1, message, 'Save the file as UTF-8.');
  } else if (!isUtf8(bytes)) {
    const rows = Buffer.from(bytes.subarray(0, MAX_ROBOTS_BYTES)).toString('latin1').split(LINE_END);
    if (bytes.length > MAX_ROBOTS_BYTES) rows.pop();
    for (const [index, row] of rows.entries()) {
      if (isUtf8(Buffer.from(row.split('#', 1)[0] ?? '', 'latin1'))) continue;
      const message = 'The line is not UTF-8, so it matches only URLs with the same bytes, such as %E9 and not é.';
      problems.warn('not-utf8', index + 1, message, 'Save the file as UTF-8.');
    }
  }
}

function lintOrder(lines: RobotsLine[], problems: ProblemList): void {
  let agent: RobotsLine | undefined;
  let delay: { line: RobotsLine; agent: RobotsLine } | undefined;
  let hasRules = false;
  const lastRuleNumber = lines.findLast(isRule)?.number ?? 0;
  for (const line of lines) {
    if (isRule(line)) {
      const message = `${quoted(line.text)} comes before any User-agent line, so it is ignored.`;
      if (!agent) problems.warn('rule-outside-group', line.number, message, 'Put "User-agent: *" above it.');
      hasRules = true;
      delay = undefined;
    } else if (line.key === 'crawl-delay' && agent && !hasRules) delay = { line, agent };
    else if (line.key === 'user-agent') {
      if (delay && line.number < lastRuleNumber) {
        const message = `Crawl-delay does not end a group, so ${quoted(delay.agent.value)} also gets the rules for ${quoted(line.value)} of line ${line.number}.`;
        const fix = 'Add an empty "Disallow:" line after the Crawl-delay.';
        problems.warn('crawl-delay-joins-groups', delay.line.number, message, fix);
      }
      agent = line;
      hasRules = false;
      delay = undefined;
    }
  }
}

function lintBlocking(lines: RobotsLine[], problems: ProblemList): void {
  const groups = groupLines(lines);
  for (const name of ['*', 'Googlebot', 'Bingbot']) {
    const rules = groupsFor(groups, agentToken(name)).flatMap((group) => group.rules);
    const block = rules.find(({ key, value }) => key === 'disallow' && BLOCKS_ALL.test(value));
    if (!block || rules.some(({ key, value }) => key === 'allow' && /^[/*]/.test(value))) continue;
    const who = name === '*' ? 'every crawler that has no group of its own' : name;
    const fix = 'If the site should be found in search, remove the line, or name only the paths to keep out.';
    problems.warn('everything-blocked', block.number, `${quoted(block.text)} blocks the whole site for ${who}.`, fix);
    return;
  }
}

export function lintRobots(bytes: Uint8Array, suggest: Suggest): Problem[] {
  const problems = new ProblemList();
  const text = textOf(bytes);
  const lines = readRobotsLines(bytes);
  if (text.slice(0, 1000).includes('\0') && lines.every(({ key }) => key === 'unknown')) {
    problems.warn('binary', 1, 'The file is binary data, with no rule in it.', 'Save it as plain text in UTF-8.');
    return problems.sorted();
  }
  const isHtml = /^<(?:!doctype\s+html|html|head|body)\b/im.test(text.trimStart().slice(0, 1000));
  if (isHtml) {
    const message = 'This is an HTML page. Crawlers obey any line in it that reads as a rule, and skip the rest.';
    problems.warn('html-page', 1, message, 'Serve a plain text file at /robots.txt, or answer with 404.');
  }
  lintBytes(bytes, text, problems);
  for (const line of lines) if (!isHtml || line.key !== 'unknown') lintLine(line, problems, suggest);
  lintOrder(lines, problems);
  lintBlocking(lines, problems);
  const found = problems.sorted();
  if (isHtml || lines.some(({ key }) => key === 'sitemap')) return found;
  const message = 'The file has no Sitemap line, so search engines find only a sitemap that was submitted to them.';
  const fix = 'Add a line such as Sitemap: https://example.com/sitemap.xml.';
  return [...found, { code: 'no-sitemap', severity: 'warning', message, fix, count: 1, lines: [] }];
}
