import { EXIT } from '../../model/exit-codes.ts';
import { createSiteRunner } from '../../monitor/many-sites.ts';
import { outcomeJson } from '../../monitor/webhook.ts';
import type { Invocation } from '../command.ts';
import { loadSites, reportOutcome } from '../sites.ts';
import { printError, printJson } from '../terminal.ts';

export async function run(invocation: Invocation): Promise<number> {
  const { parallel, sites } = await loadSites(invocation);
  const runInTurn = createSiteRunner(parallel, invocation.context);
  const outcomes = await Promise.all(
    sites.map(async (site) => {
      const outcome = await runInTurn(site);
      reportOutcome(outcome, invocation);
      return outcome;
    }),
  );
  if (invocation.json) printJson({ sites: outcomes.map(outcomeJson) });
  const stopped = outcomes.find(({ error }) => error?.code === 'interrupted');
  if (stopped?.error) printError(stopped.error.message);
  return (stopped ?? outcomes.find(({ exitCode }) => exitCode !== EXIT.done))?.exitCode ?? EXIT.done;
}
