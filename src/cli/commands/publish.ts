import { publishFiles } from '../../commands/publish.ts';
import { PUBLISH_COMMAND_OPTIONS } from '../../settings/options.ts';
import type { Invocation } from '../command.ts';
import { deliveryLines, reportFailures } from '../deliveries.ts';
import { settingsForUrl } from '../settings.ts';
import { line, print, printJson } from '../terminal.ts';

export async function run(invocation: Invocation): Promise<number> {
  const [url = ''] = invocation.args;
  const result = await publishFiles(
    url,
    await settingsForUrl(PUBLISH_COMMAND_OPTIONS, url, invocation),
    invocation.context,
  );
  if (invocation.json) printJson(result);
  else if (!invocation.quiet) print([line(['bold', result.sitemapUrl]), ...deliveryLines(result.publishing)]);
  return reportFailures(result.publishing);
}
