import { runWorker, type SettingsForSite } from '../../commands/worker.ts';
import { EXIT } from '../../model/exit-codes.ts';
import { layersForUrl, loadConfig } from '../../settings/config.ts';
import { CONFIG_OPTIONS } from '../../settings/options.ts';
import { WORKER_OPTIONS } from '../../settings/worker.ts';
import { parseSeed } from '../../url/seed.ts';
import type { Invocation } from '../command.ts';
import { valuesFor } from '../settings.ts';

export async function run({ layers, context }: Invocation): Promise<number> {
  const { config } = valuesFor(CONFIG_OPTIONS, layers);
  // Load the file now, so that an error in it shows at start-up and not at the first job.
  if (config !== undefined) loadConfig(config, context.env, []);
  const settingsForSite: SettingsForSite = (origin) => {
    const fromFile = config === undefined ? [] : layersForUrl(config, origin, context.env);
    const url = fromFile.at(-1)?.values.url;
    return { ...valuesFor(WORKER_OPTIONS, [...fromFile, ...layers]), url: url ? parseSeed(String(url)) : undefined };
  };
  await runWorker(valuesFor(WORKER_OPTIONS, layers), settingsForSite, context);
  context.onNotice?.('Stopped.');
  return EXIT.done;
}
