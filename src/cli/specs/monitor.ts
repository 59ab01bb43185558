import { MANY_SITES_OPTIONS } from '../../settings/monitor-options.ts';
import { CONFIG_OPTIONS, CRAWL_TOPICS } from '../../settings/options.ts';
import { WORKER_OPTIONS } from '../../settings/worker.ts';
import type { CommandSpec } from '../command.ts';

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
    summary: 'Run every site of a config file once',
    topics: MANY_SITES_TOPICS,
    examples: ['sitetrawl run --config sitetrawl.yaml --quiet', 'sitetrawl run --config sitetrawl.yaml --dry-run'],
    load: () => import('../commands/run.ts'),
  },
  {
    name: 'schedule',
    summary: 'Stay up and run each site on its cron expression',
    topics: MANY_SITES_TOPICS,
    examples: ['sitetrawl schedule --config sitetrawl.yaml'],
    load: () => import('../commands/schedule.ts'),
  },
  {
    name: 'worker',
    summary: 'Fetch and render pages for runs on other machines',
    topics: { Worker: WORKER_OPTIONS, Config: CONFIG_OPTIONS },
    examples: ['sitetrawl worker --queue redis://queue.example.com:6379'],
    load: () => import('../commands/worker.ts'),
  },
];
