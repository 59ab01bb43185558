import { runSites } from '../../commands/run.ts';
import { EXIT } from '../../model/exit-codes.ts';
import { siteRunJson } from '../../monitor/webhook.ts';
import type { Invocation } from '../command.ts';
import { configOf, reportSiteRun } from '../sites.ts';
import { printError, printJson } from '../terminal.ts';

export async function run(invocation: Invocation): Promise<number> {
  const runs = await runSites(configOf(invocation), invocation.context, (siteRun) =>
    reportSiteRun(siteRun, invocation),
  );
  if (invocation.json) printJson({ sites: runs.map(siteRunJson) });
  const stopped = runs.find(({ error }) => error?.code === 'interrupted');
  if (stopped?.error) printError(stopped.error.message);
  return (stopped ?? runs.find(({ exitCode }) => exitCode !== EXIT.done))?.exitCode ?? EXIT.done;
}
