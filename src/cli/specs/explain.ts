import { EXPLAIN_TOPICS } from '../../settings/explain-options.ts';
import { CONFIG_OPTIONS } from '../../settings/options.ts';
import type { CommandSpec } from '../command.ts';

export const EXPLAIN: CommandSpec = {
  name: 'explain',
  args: '<url>',
  summary: 'Check one URL live, and show what decides its verdict',
  topics: { ...EXPLAIN_TOPICS, Config: CONFIG_OPTIONS },
  examples: ['sitetrawl explain https://example.com/blog/draft'],
  load: () => import('../commands/explain.ts'),
};
