// The value of --section.
import { usageError } from '../model/errors.ts';
import { OTHER_SECTION, type SectionRule } from '../model/section.ts';
import { shorten } from '../model/text.ts';
import { type Kind, many } from './kinds.ts';
import { isMapping, pattern } from './web-kinds.ts';

type SectionsInput = string | readonly string[] | Record<string, string | readonly string[]>;

const NAME = /^[a-z\d]+(?:[-_][a-z\d]+)*$/i;
const MAX_NAME_LENGTH = 50;
const MAX_SECTIONS = 200;

/** Names that a section cannot have, each with what already uses its file name. */
const RESERVED = new Map([
  ['news', 'the Google News sitemap of --news'],
  ['txt-index', 'the index of the text format'],
  [OTHER_SECTION, 'the section for URLs that match no pattern'],
]);

function ruleOf(line: unknown): SectionRule | undefined {
  if (typeof line !== 'string' || !line.includes('=')) return undefined;
  const equals = line.indexOf('=');
  const checked = pattern.read(line.slice(equals + 1).trimStart());
  return checked === undefined ? undefined : { name: line.slice(0, equals).trim(), pattern: checked };
}

/** What the files of the section `name` would clash with. Some disks do not tell upper from lower case. */
function clashOf(name: string, names: string[]): string | undefined {
  const lower = name.toLowerCase();
  if (/^\d+$/.test(name)) return 'the numbered parts of a large sitemap';
  if (RESERVED.has(lower)) return RESERVED.get(lower);
  const twin = names.find((other) => other !== name && other.toLowerCase() === lower);
  if (twin) return `the section "${twin}"`;
  const stem = /^(.+)-[1-9]\d*$/.exec(lower)?.[1];
  const split = [...names, OTHER_SECTION].find((other) => other.toLowerCase() === stem);
  return split && `a numbered part of the section "${split}"`;
}

function checkNames(names: string[], option: string): void {
  if (names.length > MAX_SECTIONS) throw usageError(`${option} takes at most ${MAX_SECTIONS} names. Merge some.`);
  for (const name of names) {
    if (name.length > MAX_NAME_LENGTH || !NAME.test(name)) {
      throw usageError(
        `${option} has the name ${shorten(JSON.stringify(name), 60)}, which cannot go in a file's name. Use up to ${MAX_NAME_LENGTH} ASCII letters and digits, with single - or _ between them.`,
      );
    }
    const clash = clashOf(name, names);
    if (clash) {
      throw usageError(
        `${option} has the name "${name}", whose file would clash with ${clash}. Choose another, such as "${name}-pages".`,
      );
    }
  }
}

const linesOf = (mapping: Record<string, unknown>): string[] =>
  Object.entries(mapping).flatMap(([name, patterns]) => [patterns].flat().map((each) => `${name}=${each}`));

const LINE_SCHEMA = { type: 'string', pattern: '^[^=]+=.+' };

/** `NAME=PATTERN` lines, or a mapping from names to one pattern or several. */
export const sections: Kind<SectionsInput, SectionRule[]> = {
  placeholder: 'NAME=P',
  expected: 'a name and a path pattern with = between them, such as blog=/blog/',
  repeats: true,
  schema: {
    anyOf: [
      LINE_SCHEMA,
      { type: 'array', items: LINE_SCHEMA },
      { type: 'object', additionalProperties: many(pattern).schema },
    ],
  },
  read(input, option = '--section') {
    const rules = (isMapping(input) ? linesOf(input) : [input].flat()).map(ruleOf);
    if (!rules.every((rule) => rule !== undefined)) return undefined;
    checkNames([...new Set(rules.map(({ name }) => name))], option);
    // Lower case, because on a disk that ignores case, removing the old sitemap-Blog.xml would remove sitemap-blog.xml.
    return rules.map((rule) => ({ name: rule.name.toLowerCase(), pattern: rule.pattern }));
  },
};
