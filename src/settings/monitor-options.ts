import { choice, whole } from './kinds.ts';
import { option } from './option.ts';
import { webhookUrl } from './web-kinds.ts';

export const WEBHOOK_OPTIONS = {
  webhook: option(webhookUrl, 'Post the result to this address; {exit} in it becomes the exit code'),
  webhookOn: option(
    choice(['failure', 'change', 'success', 'always']),
    'When to post; change includes failure',
    'failure',
  ),
};

export const MANY_SITES_OPTIONS = {
  parallel: option(whole(1, 64), 'Most sites at a time', 2),
};
