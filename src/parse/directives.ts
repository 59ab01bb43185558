// Robots rules in meta tags and X-Robots-Tag headers.
import type { Directive } from '../model/page.ts';
import { TOKEN } from '../model/product.ts';
import { shorten } from '../model/text.ts';
import { toSitemapDate } from './dates.ts';
import type { Element } from './html/scanner.ts';

const CRAWLER_NAME = /^(?:[a-z-]*bot(?:-[a-z]+)?|yandex|slurp|baiduspider)$/;
/** Rules that take a value, and so look like an agent's prefix. */
const VALUED_RULE = /^(?:unavailable_after|max-snippet|max-image-preview|max-video-preview)$/;
const MAX_RULES_LENGTH = 2000;
const MAX_DIRECTIVES = 50;

/** An RFC 822 date has a comma of its own, so it may run into the next piece. */
function expiryMs(value: string, nextPiece = ''): number | undefined {
  const date = toSitemapDate(value.trim()) ?? toSitemapDate(`${value},${nextPiece}`.trim());
  return date === undefined ? undefined : Date.parse(date);
}

function parseRules(rules: string, firstAgent: string, source: string, allowsPrefix: boolean): Directive[] {
  const directives: Directive[] = [];
  const pieces = rules.slice(0, MAX_RULES_LENGTH).toLowerCase().split(/[,;]/);
  let agent = firstAgent;
  pieces.forEach((piece, index) => {
    let rule = piece.trim();
    const prefix = /^([a-z][\w-]*)\s*:/.exec(rule);
    if (allowsPrefix && prefix?.[1] && !VALUED_RULE.test(prefix[1])) {
      agent = prefix[1] === 'robots' ? '*' : prefix[1];
      rule = rule.slice(prefix[0].length).trim();
    }
    const expiry = /^unavailable_after\s*:(.*)/.exec(rule);
    const fromMs = expiry ? expiryMs(expiry[1] ?? '', pieces[index + 1]) : undefined;
    if (fromMs !== undefined) directives.push({ agent, rule: 'noindex', fromMs, source });
    const words = rule.replace(/\s*:\s*/g, ':').split(/\s+/);
    if (words.includes('noindex') || words.includes('none')) directives.push({ agent, rule: 'noindex', source });
    if (words.includes('nofollow') || words.includes('none')) directives.push({ agent, rule: 'nofollow', source });
  });
  return directives;
}

function metaDirectives({ name, attributes }: Element): Directive[] {
  const agent = attributes.name?.trim().toLowerCase() ?? '';
  if (name !== 'meta' || !(agent === 'robots' || agent === TOKEN || CRAWLER_NAME.test(agent))) return [];
  const content = attributes.content ?? '';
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
    ...elements.flatMap(metaDirectives),
  ];
  if (directives.length === 0) return undefined;
  const distinct = new Map(directives.toReversed().map((each) => [`${each.agent} ${each.rule} ${each.fromMs}`, each]));
  return [...distinct.values()].reverse().slice(0, MAX_DIRECTIVES);
}
