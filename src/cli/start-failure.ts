// A run that cannot even read its settings has failed too, and the webhook must hear of that.
import { postFailure } from '../commands/site-run.ts';
import { asSitetrawlError } from '../model/exit-codes.ts';
import { CRAWL_OPTIONS } from '../settings/options.ts';
import { resolveSettings } from '../settings/resolve.ts';
import type { Invocation } from './command.ts';

/** What it takes to reach the webhook, and to know whether to. */
const WEBHOOK_KEYS = ['webhook', 'webhookFormat', 'webhookOn', 'dryRun', 'proxy', 'ca'];

async function postToEach(error: unknown, file: string | undefined, { args, layers, context }: Invocation) {
  const { valuesDespiteMistakes } = await import('../settings/config-salvage.ts');
  const given = Object.assign({}, ...layers.map(({ values }) => values));
  const entries = file === undefined ? [{}] : valuesDespiteMistakes(file, WEBHOOK_KEYS, context.env);
  const told = new Set<unknown>();
  for (const entry of entries) {
    const values = Object.fromEntries(WEBHOOK_KEYS.map((key) => [key, given[key] ?? entry[key]]));
    if (told.has(values.webhook)) continue;
    told.add(values.webhook);
    const settings = resolveSettings(CRAWL_OPTIONS, { values, nameOf: String });
    await postFailure(args[0] ?? file ?? '', asSitetrawlError(error), settings, context);
  }
}

/** Runs `work`, and posts what it throws to each webhook that the flags, the environment or the config `file` name. */
export async function postingFailure<Result>(
  invocation: Invocation,
  file: string | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    // The mistake may be in the webhook's own settings. The first error is the one to report.
    if (!invocation.context.signal.aborted) await postToEach(error, file, invocation).catch(() => {});
    throw error;
  }
}
