import { CONFIG_OPTIONS, CRAWL_TOPICS } from '../settings/options.ts';
import type { CommandSpec } from './command.ts';
import { AUDIT } from './specs/audit.ts';
import { EXPLAIN } from './specs/explain.ts';
import { FILE_COMMANDS } from './specs/files.ts';
import { MONITOR_COMMANDS } from './specs/monitor.ts';

export const CRAWL: CommandSpec = {
  name: 'crawl',
  args: '<url>',
  summary: 'Write the sitemap of a site or a built folder (the default)',
  topics: { ...CRAWL_TOPICS, Config: CONFIG_OPTIONS },
  examples: [
    'sitetrawl example.com',
    'sitetrawl https://example.com --out /var/www/html --robots-txt /var/www/html/robots.txt --quiet',
    "sitetrawl example.com --exclude /admin/ --unlisted '/*?page=' --format xml,txt",
    'sitetrawl ./dist --public-url https://example.com --out dist',
    'sitetrawl localhost:3000 --public-url https://example.com --out dist',
  ],
  load: () => import('./commands/crawl.ts'),
};

export const COMMANDS: CommandSpec[] = [CRAWL, AUDIT, EXPLAIN, ...FILE_COMMANDS, ...MONITOR_COMMANDS];
