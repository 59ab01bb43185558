// The commands that work on sitemap and robots.txt files, with no crawl.
import { LIST_OPTIONS, ROBOTS_OPTIONS } from '../../settings/file-commands.ts';
import {
  CONFIG_OPTIONS,
  PUBLISH_TOPICS,
  REQUEST_OPTIONS,
  RUN_OPTIONS,
  STATE_OPTIONS,
  STATUS_OPTIONS,
} from '../../settings/options.ts';
import { FILE_OPTIONS, PUBLISH_OPTIONS } from '../../settings/output-options.ts';
import type { CommandSpec } from '../command.ts';

export const FILE_COMMANDS: CommandSpec[] = [
  {
    name: 'build',
    args: '<file>',
    summary: 'Write a sitemap from a URL list, a table or another sitemap',
    topics: {
      Output: { ...FILE_OPTIONS, force: RUN_OPTIONS.force },
      Lists: LIST_OPTIONS,
      Publishing: { ...PUBLISH_OPTIONS, ...STATE_OPTIONS },
      Requests: REQUEST_OPTIONS,
    },
    examples: [
      'sitetrawl build urls.txt',
      'sitetrawl build pages.csv --public-url https://example.com --date-order dmy',
      'cat urls.txt | sitetrawl build -',
    ],
    load: () => import('../commands/build.ts'),
  },
  {
    name: 'validate',
    args: '<file|url>',
    summary: 'Check a sitemap, and give each problem with its line',
    topics: { Address: { sitemapBase: FILE_OPTIONS.sitemapBase }, Requests: REQUEST_OPTIONS },
    examples: ['sitetrawl validate sitemap.xml', 'sitetrawl validate https://example.com/sitemap.xml --json'],
    load: () => import('../commands/validate.ts'),
  },
  {
    name: 'robots',
    args: '<file|url> [urls...]',
    summary: 'Show which URLs robots.txt allows, and which line decides',
    topics: { Robots: ROBOTS_OPTIONS, Requests: REQUEST_OPTIONS },
    examples: ['sitetrawl robots https://example.com/robots.txt /private/a --agent Googlebot'],
    load: () => import('../commands/robots.ts'),
  },
  {
    name: 'publish',
    args: '<url>',
    summary: 'Upload and submit an existing sitemap, with no crawl',
    topics: { ...PUBLISH_TOPICS, Config: CONFIG_OPTIONS },
    examples: [
      'sitetrawl publish example.com --out public --upload sftp://deploy@example.com/var/www --submit indexnow',
    ],
    load: () => import('../commands/publish.ts'),
  },
  {
    name: 'status',
    args: '<url>',
    summary: "Show what Google and Bing say of a site's sitemaps",
    topics: { Requests: STATUS_OPTIONS, Config: CONFIG_OPTIONS },
    examples: ['sitetrawl status https://www.example.com'],
    load: () => import('../commands/status.ts'),
  },
];
