import { warnOfPublicOverview, writeOverviewOf } from '../../commands/overview.ts';
import { usageError } from '../../model/errors.ts';
import { EXIT } from '../../model/exit-codes.ts';
import { counted } from '../../model/text.ts';
import { withOwnHistories } from '../../monitor/many-sites.ts';
import type { Invocation } from '../command.ts';
import { configOf } from '../sites.ts';
import { print, printJson } from '../terminal.ts';

export async function run(invocation: Invocation): Promise<number> {
  const { context, quiet, json } = invocation;
  const config = configOf(invocation);
  if (config.overview === undefined)
    throw usageError(
      'The overview has no folder. Add "overview: DIR" at the top of the config file, or give --overview DIR. Do not choose a public folder.',
    );
  const configured = withOwnHistories(config.sites, context.env);
  warnOfPublicOverview(configured, context);
  const { file, sites } = await writeOverviewOf(configured, config.overview, context.env);
  const inNeed = sites.filter(({ concerns }) => concerns.length > 0);
  if (json) printJson({ files: [file], sites: sites.map(({ address, concerns }) => ({ site: address, concerns })) });
  else if (!quiet)
    print([
      `Wrote ${file}`,
      `${inNeed.length} of ${counted(sites.length, 'site')} ${inNeed.length === 1 ? 'needs' : 'need'} attention.`,
    ]);
  return EXIT.done;
}
