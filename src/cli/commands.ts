// The commands, in the order of `--help`.

import { LIST_OPTIONS, ROBOTS_OPTIONS } from '../settings/file-commands.ts';
import {
  AUDIT_TOPICS,
  CONFIG_OPTIONS,
  CRAWL_TOPICS,
  EXPLAIN_TOPICS,
  FILE_OPTIONS,
  MANY_SITES_OPTIONS,
  PUBLISH_OPTIONS,
  PUBLISH_TOPICS,
  REQUEST_OPTIONS,
  STATE_OPTIONS,
  STATUS_OPTIONS,
} from '../settings/options.ts';
import { WORKER_OPTIONS } from '../settings/worker.ts';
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
    name: 'audit',
    args: '<url>',
    summary: 'Crawl a site and report why pages are missing from search',
    topics: { ...AUDIT_TOPICS, Config: CONFIG_OPTIONS },
    examples: [
      'sitetrawl audit example.com --out report',
      'sitetrawl audit example.com --gsc export.zip --access-log access.log --access-log access.log.1.gz',
      'sitetrawl audit localhost:3000 --public-url https://example.com --fail-on error',
    ],
    load: () => import('./commands/audit.ts'),
  },
  {
    name: 'explain',
    args: '<url>',
    summary: 'Check one URL live, and show what decides its verdict',
    topics: { ...EXPLAIN_TOPICS, Config: CONFIG_OPTIONS },
    examples: ['sitetrawl explain https://example.com/blog/draft'],
    load: () => import('./commands/explain.ts'),
  },
  {
    name: 'build',
    args: '<file>',
    summary: 'Write a sitemap from a URL list, a CSV or another sitemap; - reads standard input',
    topics: {
      Output: FILE_OPTIONS,
      Lists: LIST_OPTIONS,
      Publishing: { ...PUBLISH_OPTIONS, ...STATE_OPTIONS },
      Requests: REQUEST_OPTIONS,
    },
    examples: [
      'sitetrawl build urls.txt',
      'sitetrawl build pages.csv --public-url https://example.com --date-order dmy',
    ],
    load: () => import('./commands/build.ts'),
  },
  {
    name: 'validate',
    args: '<file|url>',
    summary: 'Check a sitemap, and give each problem with its line',
    topics: { Address: { sitemapBase: FILE_OPTIONS.sitemapBase }, Requests: REQUEST_OPTIONS },
    examples: ['sitetrawl validate sitemap.xml', 'sitetrawl validate https://example.com/sitemap.xml --json'],
    load: () => import('./commands/validate.ts'),
  },
  {
    name: 'robots',
    args: '<file|url> [urls...]',
    summary: 'Say which URLs a crawler may fetch, and which line decides',
    topics: { Robots: ROBOTS_OPTIONS, Requests: REQUEST_OPTIONS },
    examples: ['sitetrawl robots https://example.com/robots.txt /private/a --agent Googlebot'],
    load: () => import('./commands/robots.ts'),
  },
  {
    name: 'publish',
    args: '<url>',
    summary: "Upload and submit a site's sitemap that is written already",
    topics: { ...PUBLISH_TOPICS, Config: CONFIG_OPTIONS },
    examples: [
      'sitetrawl publish example.com --out public --upload sftp://deploy@example.com/var/www --submit indexnow',
    ],
    load: () => import('./commands/publish.ts'),
  },
  {
    name: 'status',
    args: '<url>',
    summary: "Show what Google and Bing say of a site's sitemaps",
    topics: { Requests: STATUS_OPTIONS, Config: CONFIG_OPTIONS },
    examples: ['sitetrawl status https://www.example.com'],
    load: () => import('./commands/status.ts'),
  },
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
  {
    name: 'worker',
    summary: 'Fetch and render pages for runs on other machines',
    topics: { Worker: WORKER_OPTIONS, Config: CONFIG_OPTIONS },
    examples: ['sitetrawl worker --queue redis://queue.example.com:6379'],
    load: () => import('./commands/worker.ts'),
  },
];
