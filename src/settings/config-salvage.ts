// Reads what can still be read of a config file that has a mistake.
import type { Environment } from '../model/context.ts';
import { SitetrawlError } from '../model/errors.ts';
import { expandVariables, parseConfigFile } from './config-file.ts';
import { isMapping } from './web-kinds.ts';

function unlessMistaken(read: () => unknown): unknown {
  try {
    return read();
  } catch (error) {
    if (error instanceof SitetrawlError) return undefined;
    throw error;
  }
}

/** The unchecked values of `keys` for each site, or for one if the file has none. */
export function valuesDespiteMistakes(file: string, keys: string[], env: Environment): Record<string, unknown>[] {
  const mappingOf = (value: unknown): Record<string, unknown> => (isMapping(value) ? value : {});
  const { defaults, sites } = mappingOf(unlessMistaken(() => parseConfigFile(file)));
  return (Array.isArray(sites) && sites.length > 0 ? sites : [{}]).map((site) => {
    const entry = { ...mappingOf(defaults), ...mappingOf(site) };
    return Object.fromEntries(keys.map((key) => [key, unlessMistaken(() => expandVariables(entry[key], env, key))]));
  });
}
