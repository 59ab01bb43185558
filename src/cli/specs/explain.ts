import { EXPLAIN_LIST_OPTIONS, EXPLAIN_TOPICS } from '../../settings/explain-options.ts';
import { CONFIG_OPTIONS } from '../../settings/options.ts';
import type { CommandSpec } from '../command.ts';

export const EXPLAIN: CommandSpec = {
  name: 'explain',
  args: '[url]',
  summary: 'Check a URL or a list of them live, and show what decides each verdict',
  topics: { 'Many URLs': EXPLAIN_LIST_OPTIONS, ...EXPLAIN_TOPICS, Config: CONFIG_OPTIONS },
  examples: ['sitetrawl explain https://example.com/blog/draft', 'sitetrawl explain --list old-urls.csv'],
  load: () => import('../commands/explain.ts'),
};
