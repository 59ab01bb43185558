import { runSite } from '../../commands/site-run.ts';
import { siteRunJson } from '../../monitor/webhook.ts';
import { FINDING_OPTIONS } from '../../settings/audit-options.ts';
import { CONFIG_OPTIONS, CRAWL_OPTIONS } from '../../settings/options.ts';
import { reportAlerts } from '../alerts.ts';
import type { Invocation } from '../command.ts';
import { reportFailures } from '../deliveries.ts';
import { settingsForUrl, valuesFor } from '../settings.ts';
import { postingFailure } from '../start-failure.ts';
import { crawlSummary } from '../summary.ts';
import { print, printError, printJson } from '../terminal.ts';

export async function run(invocation: Invocation): Promise<number> {
  const { args, context, quiet, json } = invocation;
  const [url = ''] = args;
  const { config } = valuesFor(CONFIG_OPTIONS, invocation.layers);
  const settings = await postingFailure(invocation, config, async () => {
    const own = await settingsForUrl(CRAWL_OPTIONS, url, invocation);
    // The config file may also say what the audit ignores or joins.
    return own.audit === undefined ? own : { ...(await settingsForUrl(FINDING_OPTIONS, url, invocation)), ...own };
  });
  const siteRun = await runSite(url, settings, context);
  const { result, error } = siteRun;
  if (json) printJson(siteRunJson(siteRun));
  // A dry run shows its changes even when the guard would refuse them.
  else if (!quiet && (!error || result.dryRun)) print(crawlSummary(result, settings));
  reportAlerts(result, context);
  if (error) printError(error.message);
  reportFailures(result.publishing);
  return siteRun.exitCode;
}
