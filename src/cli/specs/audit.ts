import { AUDIT_TOPICS } from '../../settings/audit-options.ts';
import { CONFIG_OPTIONS } from '../../settings/options.ts';
import type { CommandSpec } from '../command.ts';

export const AUDIT: CommandSpec = {
  name: 'audit',
  args: '<url>',
  summary: 'Crawl a site and report why pages are missing from search',
  topics: { ...AUDIT_TOPICS, Config: CONFIG_OPTIONS },
  examples: [
    'sitetrawl audit example.com --out report',
    'sitetrawl audit example.com --gsc export.zip --access-log access.log --access-log access.log.1.gz',
    'sitetrawl audit localhost:3000 --public-url https://example.com --fail-on error',
    'sitetrawl audit staging.example.com --baseline audit.json --fail-on-new error --ignore thin-content',
  ],
  load: () => import('../commands/audit.ts'),
};
