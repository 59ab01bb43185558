// The commands, in the order of `--help`.
import { CONFIG_OPTIONS, CRAWL_TOPICS, MANY_SITES_OPTIONS } from '../settings/options.ts';
import type { CommandSpec } from './command.ts';

export const CRAWL: CommandSpec = {
  name: 'crawl',
  args: '<url>',
  summary: 'Crawl a site and write its sitemap (the default command)',
  topics: { ...CRAWL_TOPICS, Config: CONFIG_OPTIONS },
  examples: [
    'sitetrawl example.com',
    'sitetrawl https://example.com --out /var/www/html --robots-txt /var/www/html/robots.txt --quiet',
    "sitetrawl example.com --exclude /admin/ --unlisted '/*?page=' --format xml,txt",
    'sitetrawl localhost:3000 --public-url https://example.com --out dist',
  ],
  load: () => import('./commands/crawl.ts'),
};

const MANY_SITES_TOPICS = { 'Many sites': { ...CONFIG_OPTIONS, ...MANY_SITES_OPTIONS }, ...CRAWL_TOPICS };

export const COMMANDS: CommandSpec[] = [
  CRAWL,
  {
    name: 'init',
    args: '[url]',
    summary: 'Write a commented config file',
    topics: { Config: CONFIG_OPTIONS },
    examples: ['sitetrawl init example.com', 'sitetrawl init --config sites.json'],
    load: () => import('./commands/init.ts'),
  },
  {
    name: 'run',
    summary: 'Run every site of a config file once',
    topics: MANY_SITES_TOPICS,
    examples: ['sitetrawl run --config sitetrawl.yaml --quiet', 'sitetrawl run --config sitetrawl.yaml --dry-run'],
    load: () => import('./commands/run.ts'),
  },
  {
    name: 'schedule',
    summary: 'Stay up and run each site on its cron expression',
    topics: MANY_SITES_TOPICS,
    examples: ['sitetrawl schedule --config sitetrawl.yaml'],
    load: () => import('./commands/schedule.ts'),
  },
];
