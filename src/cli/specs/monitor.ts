import {
  HISTORY_OPTIONS,
  MANY_SITES_OPTIONS,
  OVERVIEW_OPTIONS,
  WEBHOOK_ADDRESS_OPTIONS,
} from '../../settings/monitor-options.ts';
import { CONFIG_OPTIONS, CRAWL_OPTIONS, CRAWL_TOPICS, STATE_OPTIONS } from '../../settings/options.ts';
import { WORKER_OPTIONS } from '../../settings/worker.ts';
import type { CommandSpec } from '../command.ts';

const { publicUrl, proxy, ca } = CRAWL_OPTIONS;

const MANY_SITES_TOPICS = { 'Many sites': { ...CONFIG_OPTIONS, ...MANY_SITES_OPTIONS }, ...CRAWL_TOPICS };

export const MONITOR_COMMANDS: CommandSpec[] = [
  {
    name: 'init',
    args: '[url]',
    summary: 'Write a commented config file',
    topics: { Config: CONFIG_OPTIONS },
    examples: ['sitetrawl init example.com', 'sitetrawl init --config sites.json'],
    load: () => import('../commands/init.ts'),
  },
  {
    name: 'run',
    summary: 'Crawl every site of a config file once',
    topics: MANY_SITES_TOPICS,
    examples: ['sitetrawl run --config sitetrawl.yaml --quiet', 'sitetrawl run --config sitetrawl.yaml --dry-run'],
    load: () => import('../commands/run.ts'),
  },
  {
    name: 'schedule',
    summary: 'Keep running, and crawl each site on its cron schedule',
    topics: MANY_SITES_TOPICS,
    examples: ['sitetrawl schedule --config sitetrawl.yaml'],
    load: () => import('../commands/schedule.ts'),
  },
  {
    name: 'overview',
    summary: 'Write the page that shows every site of a config file',
    topics: { Overview: { ...CONFIG_OPTIONS, ...OVERVIEW_OPTIONS, ...STATE_OPTIONS } },
    examples: ['sitetrawl overview --config sitetrawl.yaml'],
    load: () => import('../commands/overview.ts'),
  },
  {
    name: 'history',
    args: '<url>',
    summary: "Show a site's past runs and what each changed",
    topics: { History: { ...HISTORY_OPTIONS, ...STATE_OPTIONS, publicUrl }, Config: CONFIG_OPTIONS },
    examples: ['sitetrawl history example.com', 'sitetrawl history example.com --config sitetrawl.yaml --json'],
    load: () => import('../commands/history.ts'),
  },
  {
    name: 'test-webhook',
    summary: 'Post a test message to a webhook, or to those of a config file',
    topics: { Webhook: { ...WEBHOOK_ADDRESS_OPTIONS, proxy, ca }, Config: CONFIG_OPTIONS },
    examples: ['sitetrawl test-webhook --webhook "$CHAT_WEBHOOK"', 'sitetrawl test-webhook --config sitetrawl.yaml'],
    load: () => import('../commands/test-webhook.ts'),
  },
  {
    name: 'worker',
    summary: 'Fetch and render pages for runs on other machines',
    topics: { Worker: WORKER_OPTIONS, Config: CONFIG_OPTIONS },
    examples: ['sitetrawl worker --queue redis://queue.example.com:6379'],
    load: () => import('../commands/worker.ts'),
  },
];
