import { EXPLAIN_LIST_OPTIONS, EXPLAIN_TOPICS } from '../../settings/explain-options.ts';
import { CONFIG_OPTIONS } from '../../settings/options.ts';
import type { CommandSpec } from '../command.ts';

export const EXPLAIN: CommandSpec = {
  name: 'explain',
  args: '[url]',
  summary: 'Show whether a URL, or each of a list, can be indexed, and why',
  topics: { 'Many URLs': EXPLAIN_LIST_OPTIONS, ...EXPLAIN_TOPICS, Config: CONFIG_OPTIONS },
  examples: [
    'sitetrawl explain https://example.com/blog/draft',
    'sitetrawl explain --list old-urls.csv',
    'sitetrawl explain ./dist --public-url https://example.com --list old-urls.csv --fail-on error',
  ],
  load: () => import('../commands/explain.ts'),
};
