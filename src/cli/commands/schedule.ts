import { EXIT } from '../../model/exit-codes.ts';
import { runSchedule } from '../../monitor/schedule.ts';
import { outcomeJson } from '../../monitor/webhook.ts';
import type { Invocation } from '../command.ts';
import { loadSites, reportOutcome } from '../sites.ts';
import { printJson } from '../terminal.ts';

export async function run(invocation: Invocation): Promise<number> {
  const { parallel, sites } = await loadSites(invocation);
  await runSchedule(sites, parallel, invocation.context, (outcome) => {
    if (invocation.json) printJson(outcomeJson(outcome), 'one-line');
    reportOutcome(outcome, invocation);
  });
  invocation.context.onNotice?.('Stopped. A run that was cut short resumes at its next time.');
  return EXIT.done;
}
