import { runSchedule } from '../../commands/schedule.ts';
import { EXIT } from '../../model/exit-codes.ts';
import { siteRunJson } from '../../monitor/webhook.ts';
import type { Invocation } from '../command.ts';
import { configOf, reportSiteRun } from '../sites.ts';
import { printJson } from '../terminal.ts';

export async function run(invocation: Invocation): Promise<number> {
  await runSchedule(configOf(invocation), invocation.context, (siteRun) => {
    if (invocation.json) printJson(siteRunJson(siteRun), 'one-line');
    reportSiteRun(siteRun, invocation);
  });
  invocation.context.onNotice?.('Stopped. A run that was cut short resumes at its next time.');
  return EXIT.done;
}
