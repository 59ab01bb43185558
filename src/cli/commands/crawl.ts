import { SitetrawlError } from '../../model/errors.ts';
import { runCrawl } from '../../run/crawl.ts';
import { CRAWL_OPTIONS } from '../../settings/options.ts';
import { resolveSettings } from '../../settings/resolve.ts';
import type { Invocation } from '../command.ts';
import { EXIT } from '../exit-codes.ts';
import { crawlSummary } from '../summary.ts';
import { print, printJson } from '../terminal.ts';

export async function run({ args: [url = ''], layers, context, quiet, json }: Invocation): Promise<number> {
  const settings = resolveSettings(CRAWL_OPTIONS, ...layers);
  const result = await runCrawl(url, settings, context).catch((error) => {
    // A dry run shows its changes even when the guard would hold them back.
    if (error instanceof SitetrawlError && error.result?.changes && !json) print(crawlSummary(error.result, settings));
    throw error;
  });
  if (json) printJson(result);
  else if (!quiet) print(crawlSummary(result, settings));
  return EXIT.done;
}
