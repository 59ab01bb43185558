import { CHANGE_FREQUENCIES, type ChangeFrequency } from '../model/entry.ts';
import { usageError } from '../model/errors.ts';
import { choice, decimal, type Kind, orAuto } from './kinds.ts';
import { option } from './option.ts';
import { resolveSettings } from './resolve.ts';
import { isMapping, pattern } from './web-kinds.ts';

/** Entry settings for the URLs that match a pattern. */
export interface EntryRule {
  match: string;
  lastmod?: 'auto' | 'header' | 'none';
  changefreq?: ChangeFrequency | 'auto';
  priority?: number | 'auto';
}

export const lastmodMode = choice(['auto', 'header', 'none']);
export const frequency = orAuto(choice(CHANGE_FREQUENCIES));
export const priority = orAuto(decimal(0, 1));

const RULE_KEYS = {
  match: option(pattern, 'The URLs that the rule is for'),
  lastmod: option(lastmodMode, 'Where their dates come from'),
  changefreq: option(frequency, 'Their change frequency'),
  priority: option(priority, 'Their priority'),
};

export const rules: Kind<readonly EntryRule[], EntryRule[]> = {
  fileOnly: true,
  expected: 'a list of rules, each with match and any of lastmod, changefreq and priority',
  schema: {
    type: 'array',
    items: {
      type: 'object',
      required: ['match'],
      additionalProperties: false,
      properties: Object.fromEntries(
        Object.entries(RULE_KEYS).map(([key, { kind, help }]) => [key, { description: help, ...kind.schema }]),
      ),
    },
  },
  read(input, name) {
    if (!Array.isArray(input) || !input.every(isMapping)) return undefined;
    return input.map((values, index) => {
      const { match, ...rest } = resolveSettings(RULE_KEYS, { values, nameOf: (key) => `${name}[${index}].${key}` });
      if (match === undefined) throw usageError(`${name}[${index}] needs match, ${pattern.expected}.`);
      return { match, ...rest };
    });
  },
};
