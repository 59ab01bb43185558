import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import type { Environment } from '../model/context.ts';
import { usageError } from '../model/errors.ts';
import { hideCredentials, parseSeed } from '../url/seed.ts';
import { isSameHost } from '../url/site.ts';
import { expandVariables, parseConfigFile } from './config-file.ts';
import { DEFAULT_KEYS, SITE_KEYS, TOP_KEYS } from './config-keys.ts';
import type { OptionTable } from './option.ts';
import type { CrawlSettings } from './options.ts';
import { type Layer, narrowed, resolveSettings, unknownKeyError } from './resolve.ts';
import { isMapping } from './web-kinds.ts';

export interface ConfiguredSite {
  url: string;
  /** The address without a login, for messages. */
  name: string;
  /** The file and the entry, for errors. */
  place: string;
  schedule?: string;
  timezone?: string;
  settings: CrawlSettings;
}

export interface Config {
  parallel: number;
  sites: ConfiguredSite[];
}

interface ConfigLayers {
  top: Layer;
  defaults: Layer;
  sites: Layer[];
}

const SECTIONS = ['defaults', 'sites', '$schema'];

function layerOf(section: unknown, table: OptionTable, file: string, place: string, env: Environment): Layer {
  if (!isMapping(section))
    throw usageError(`${file}: ${place} must be a set of keys and values, such as { url: https://example.com }.`);
  const values = expandVariables(section, env, `${file}: ${place}`) as Record<string, unknown>;
  for (const [key, value] of Object.entries(values)) {
    if (table[key]?.kind?.isPath && typeof value === 'string' && value !== '')
      values[key] = resolve(dirname(file), value.replace(/^~(?=\/)/, homedir));
  }
  const layer = { values, nameOf: (key: string) => `${file}: ${place}.${key}` };
  resolveSettings(table, layer);
  return layer;
}

function readLayers(file: string, env: Environment): ConfigLayers {
  const config = parseConfigFile(file);
  const needsSites = usageError(
    `${file}: sites must be a list with at least one entry, such as sites: [{ url: https://example.com }].`,
  );
  if (!isMapping(config)) throw needsSites;
  const known = [...SECTIONS, ...Object.keys(TOP_KEYS)];
  const unknownKey = Object.keys(config).find((key) => !known.includes(key));
  if (unknownKey !== undefined && unknownKey in SITE_KEYS)
    throw usageError(`${file}: ${unknownKey} belongs under defaults, or in an entry of sites.`);
  if (unknownKey !== undefined) throw unknownKeyError(`${file}: ${unknownKey}`, unknownKey, known);
  if (!Array.isArray(config.sites) || config.sites.length === 0) throw needsSites;

  const defaults = layerOf(config.defaults ?? {}, DEFAULT_KEYS, file, 'defaults', env);
  defaults.values.out ??= resolve(dirname(file));
  const sites = config.sites.map((site, index) => {
    const layer = layerOf(site, SITE_KEYS, file, `sites[${index}]`, env);
    if (!layer.values.url)
      throw usageError(`${layer.nameOf('url')} is missing. Give the site's address, such as https://example.com.`);
    return layer;
  });
  return { top: narrowed({ values: config, nameOf: (key) => `${file}: ${key}` }, TOP_KEYS), defaults, sites };
}

/** Reads and checks a whole config file. `overrides`, from the environment and the flags, take precedence over it. */
export function loadConfig(file: string, env: Environment, overrides: Layer[]): Config {
  const { top, defaults, sites } = readLayers(file, env);
  return {
    ...resolveSettings(TOP_KEYS, top, ...overrides.map((layer) => narrowed(layer, TOP_KEYS))),
    sites: sites.map((site, index) => {
      const layers = [defaults, site, ...overrides.map((layer) => narrowed(layer, DEFAULT_KEYS))];
      const { url = '', schedule, timezone, ...settings } = resolveSettings(SITE_KEYS, ...layers);
      return { url, name: hideCredentials(url), place: `${file}: sites[${index}]`, schedule, timezone, settings };
    }),
  };
}

/** What a config file says for `url`: its defaults, and the first of its sites on that host and port. */
export function layersForUrl(file: string, url: string, env: Environment): Layer[] {
  const { defaults, sites } = readLayers(file, env);
  const wanted = parseSeed(url);
  const site = sites.find(({ values }) => {
    const seed = parseSeed(String(values.url));
    return isSameHost(seed, wanted) && seed.port === wanted.port;
  });
  return site ? [defaults, site] : [defaults];
}
