// Robots rules in meta tags and X-Robots-Tag headers.
import type { Directive } from '../model/directive.ts';
import { ROBOTS_TOKEN } from '../model/product.ts';
import { allHeaders, type Headers } from '../model/reply.ts';
import { shorten } from '../model/text.ts';
import { toSitemapDate } from '../text/dates.ts';
import type { Element } from './html/scanner.ts';

const CRAWLER_NAME = /^(?:[a-z-]{0,40}bot(?:-[a-z]{1,40})?|yandex|slurp|baiduspider)$/;
/** Rules that take a value, and so look like an agent's prefix. */
const VALUED_RULE = /^(?:unavailable_after|max-snippet|max-image-preview|max-video-preview)$/;
/** The agents that a verdict or the audit asks about. Their rules are kept however many others a page names. */
const RELEVANT_AGENT = new RegExp(`^(?:\\*|${ROBOTS_TOKEN}|googlebot|bingbot)$`);
const MAX_DIRECTIVES = 50;

/** An RFC 822 date has a comma of its own, so it may run into the next piece. */
function expiryMs(value: string, nextPiece = ''): number | undefined {
  const date = toSitemapDate(value.trim()) ?? toSitemapDate(`${value},${nextPiece}`.trim());
  return date === undefined ? undefined : Date.parse(date);
}

function parseRules(rules: string, firstAgent: string, source: string, allowsPrefix: boolean): Directive[] {
  const directives: Directive[] = [];
  const pieces = rules.toLowerCase().split(/[,;]/);
  let agent = firstAgent;
  pieces.forEach((piece, index) => {
    let rule = piece.trim();
    const prefix = /^([a-z][\w-]{0,80})\s*:/.exec(rule);
    if (allowsPrefix && prefix?.[1] && !VALUED_RULE.test(prefix[1])) {
      agent = prefix[1] === 'robots' ? '*' : prefix[1];
      rule = rule.slice(prefix[0].length).trim();
    }
    const expiry = /^unavailable_after\s*:(.*)/.exec(rule);
    const fromMs = expiry ? expiryMs(expiry[1] ?? '', pieces[index + 1]) : undefined;
    if (fromMs !== undefined) directives.push({ agent, rule: 'noindex', fromMs, source });
    const words = rule.replace(/\s+/g, ' ').replace(/ ?: ?/g, ':').split(' ');
    if (words.includes('noindex') || words.includes('none')) directives.push({ agent, rule: 'noindex', source });
    if (words.includes('nofollow') || words.includes('none')) directives.push({ agent, rule: 'nofollow', source });
  });
  return directives;
}

const agentOf = ({ attributes }: Element): string => attributes.name?.trim().toLowerCase() ?? '';

function isRobotsMeta(element: Element): boolean {
  if (element.name !== 'meta') return false;
  const agent = agentOf(element);
  return agent === 'robots' || agent === ROBOTS_TOKEN || CRAWLER_NAME.test(agent);
}

function metaDirectives(element: Element): Directive[] {
  const agent = agentOf(element);
  const content = element.attributes.content ?? '';
  return parseRules(
    content,
    agent === 'robots' ? '*' : agent,
    `<meta name="${agent}" content="${shorten(content)}">`,
    false,
  );
}

/** The directives of a page's `X-Robots-Tag` lines and meta tags, or undefined when it has none. */
export function readDirectives(headerLines: string[], elements: Element[] = []): Directive[] | undefined {
  const directives = [
    ...headerLines.flatMap((line) => parseRules(line, '*', `X-Robots-Tag: ${shorten(line)}`, true)),
    ...elements.filter(isRobotsMeta).flatMap(metaDirectives),
  ];
  if (directives.length === 0) return undefined;
  const earliest = new Map<string, Directive>();
  for (const directive of directives) {
    const key = `${directive.agent} ${directive.rule}`;
    const known = earliest.get(key);
    if (!known || (directive.fromMs ?? 0) < (known.fromMs ?? 0)) earliest.set(key, directive);
  }
  return [...earliest.values()].filter(({ agent }, index) => index < MAX_DIRECTIVES || RELEVANT_AGENT.test(agent));
}

const rulesOfLine = (line: string): string[] => line.split(',').map((rule) => rule.trim().toLowerCase());

export const robotsRulesOf = (headers: Headers): string[] => allHeaders(headers, 'x-robots-tag').flatMap(rulesOfLine);

/** Takes each of `rules` out of `X-Robots-Tag` once, so that what a page adds to them, or says again, still counts. */
export function dropRobotsRules(headers: Headers, rules: string[]): void {
  const left = [...rules];
  const isOwn = (rule: string): boolean => !left.includes(rule) || left.splice(left.indexOf(rule), 1).length === 0;
  const lines = allHeaders(headers, 'x-robots-tag').flatMap((line) => rulesOfLine(line).filter(isOwn).join(', ') || []);
  headers['x-robots-tag'] = lines.length > 0 ? lines : undefined;
}
