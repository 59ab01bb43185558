import { runSite } from '../../commands/site-run.ts';
import { siteRunJson } from '../../monitor/webhook.ts';
import { FINDING_OPTIONS } from '../../settings/audit-options.ts';
import { CRAWL_OPTIONS } from '../../settings/options.ts';
import { reportAlerts } from '../alerts.ts';
import type { Invocation } from '../command.ts';
import { reportFailures } from '../deliveries.ts';
import { settingsForUrl } from '../settings.ts';
import { crawlSummary } from '../summary.ts';
import { print, printError, printJson } from '../terminal.ts';

export async function run(invocation: Invocation): Promise<number> {
  const { args, context, quiet, json } = invocation;
  const [url = ''] = args;
  const settings = await settingsForUrl(CRAWL_OPTIONS, url, invocation);
  // The config file may also say what the audit ignores or joins.
  const auditSettings = settings.audit === undefined ? {} : await settingsForUrl(FINDING_OPTIONS, url, invocation);
  const siteRun = await runSite(url, { ...auditSettings, ...settings }, context);
  const { result, error } = siteRun;
  if (json) printJson(siteRunJson(siteRun));
  // A dry run shows its changes even when the guard would refuse them.
  else if (!quiet && (!error || result.dryRun)) print(crawlSummary(result, settings));
  reportAlerts(result, context);
  if (error) printError(error.message);
  reportFailures(result.publishing);
  return siteRun.exitCode;
}
