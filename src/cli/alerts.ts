import type { Context } from '../model/context.ts';
import type { CrawlResult } from '../model/result.ts';
import { describeAlert } from '../monitor/webhook-text.ts';
import { printAlert } from './terminal.ts';

/** Alerts print under --quiet too. With logs on they are log lines, which the run has written. */
export function reportAlerts({ alerts = [] }: CrawlResult, { logger }: Context, prefix = ''): void {
  if (!logger) for (const alert of alerts) printAlert(prefix + describeAlert(alert));
}
