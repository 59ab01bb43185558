// The commands, in the order of `--help`.
import { CRAWL_TOPICS } from '../settings/options.ts';
import type { CommandSpec } from './command.ts';

export const CRAWL: CommandSpec = {
  name: 'crawl',
  args: '<url>',
  summary: 'Crawl a site and write its sitemap (the default command)',
  topics: CRAWL_TOPICS,
  examples: [
    'sitetrawl example.com',
    'sitetrawl https://example.com --out /var/www/html --robots-txt /var/www/html/robots.txt --quiet',
    "sitetrawl example.com --exclude /admin/ --unlisted '/*?page=' --format xml,txt",
    'sitetrawl localhost:3000 --public-url https://example.com --out dist',
  ],
  load: () => import('./commands/crawl.ts'),
};

export const COMMANDS: CommandSpec[] = [CRAWL];
