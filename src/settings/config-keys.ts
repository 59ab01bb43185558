// The keys of the config file, and its JSON Schema.
import { Cron } from 'croner';
import { isFolderPath } from '../url/folder-path.ts';
import { parseSeed } from '../url/seed.ts';
import { FINDING_OPTIONS } from './audit-options.ts';
import { secret, text } from './kinds.ts';
import { MANY_SITES_OPTIONS } from './monitor-options.ts';
import { type OptionTable, option } from './option.ts';
import { CRAWL_OPTIONS } from './options.ts';

/** `value`, if `check` neither throws nor gives something false for it. */
function acceptedBy(check: (value: string) => unknown): (value: string) => string | undefined {
  return (value) => {
    try {
      return check(value) ? value : undefined;
    } catch {
      return undefined;
    }
  };
}

const cron = text(
  'CRON',
  'a cron expression that will come true, such as "0 3 * * *" or "@daily"',
  acceptedBy((value) => /^@|\s/.test(value) && new Cron(value).nextRun()),
);
const timezone = text(
  'ZONE',
  'an IANA time zone, such as Europe/Madrid or UTC',
  acceptedBy((timeZone) => new Intl.DateTimeFormat('en', { timeZone })),
);

export const DEFAULT_KEYS = {
  schedule: option(cron, 'When `sitetrawl schedule` runs the site'),
  timezone: option(timezone, "The schedule's time zone (default: the machine's)"),
  ...CRAWL_OPTIONS,
  ...FINDING_OPTIONS,
};

export const SITE_KEYS = {
  url: option(
    secret(
      text(
        'URL',
        'a web address such as https://example.com, or a folder such as ./dist',
        acceptedBy((url) => isFolderPath(url) || parseSeed(url)),
      ),
    ),
    'Where the crawl starts, or the folder of a built site',
  ),
  ...DEFAULT_KEYS,
};

export const TOP_KEYS = MANY_SITES_OPTIONS;

const propertiesOf = (table: OptionTable): object =>
  Object.fromEntries(
    Object.entries(table).map(([key, { kind, help, default: fallback }]) => [
      key,
      { description: help, ...kind.schema, default: fallback },
    ]),
  );

export function configSchema(): object {
  const references = Object.fromEntries(
    Object.keys(DEFAULT_KEYS).map((key) => [key, { $ref: `#/definitions/${key}` }]),
  );
  const site = { url: { $ref: '#/definitions/url' }, ...references };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'sitetrawl config file',
    type: 'object',
    required: ['sites'],
    additionalProperties: false,
    properties: {
      $schema: { type: 'string' },
      ...propertiesOf(TOP_KEYS),
      defaults: { type: 'object', additionalProperties: false, properties: references },
      sites: {
        type: 'array',
        minItems: 1,
        items: { type: 'object', required: ['url'], additionalProperties: false, properties: site },
      },
    },
    definitions: propertiesOf(SITE_KEYS),
  };
}
