import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import type { Environment } from '../model/context.ts';
import { SitetrawlError, usageError } from '../model/errors.ts';
import { folderPathOf, isFolderPath } from '../url/folder-path.ts';
import { hideCredentials, parseSeed } from '../url/seed.ts';
import { isSameHost, sharesLogin } from '../url/site.ts';
import { expandVariables, parseConfigFile } from './config-file.ts';
import { DEFAULT_KEYS, SITE_KEYS, TOP_KEYS } from './config-keys.ts';
import type { OptionTable } from './option.ts';
import type { CrawlSettings } from './options.ts';
import { isGiven, type Layer, narrowed, resolveSettings, unknownKeyError } from './resolve.ts';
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
  /** Why the site cannot run, when it lacks a secret. The other sites still can. */
  setupError?: SitetrawlError;
}

export interface Config {
  parallel: number;
  overview?: string;
  sites: ConfiguredSite[];
}

interface FileLayer extends Layer {
  /** The error for each key that names an environment variable which is not set. */
  unset: Map<string, SitetrawlError>;
}

interface ConfigLayers {
  top: Layer;
  implied: Layer;
  defaults: FileLayer;
  sites: FileLayer[];
}

const SECTIONS = ['defaults', 'sites', '$schema'];
/** Without these, nothing says where a site's files and history are or when it runs, so the whole file is refused. */
const ESSENTIAL_KEYS = ['url', 'out', 'state', 'publicUrl', 'schedule', 'timezone', 'overview', 'parallel'];
const LOGIN_IN_URL = /(^|\/\/)[^/]*@/;

/** A path, or each of a list of paths, as seen from the config file. */
function relativeTo(file: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((each) => relativeTo(file, each));
  return typeof value === 'string' && value !== '' ? resolve(dirname(file), value.replace(/^~(?=\/)/, homedir)) : value;
}

/** `nameOf` gives a key's place in the file. */
function layerOf(
  section: Record<string, unknown>,
  table: OptionTable,
  file: string,
  nameOf: Layer['nameOf'],
  env: Environment,
): FileLayer {
  const layer: FileLayer = { values: {}, nameOf, unset: new Map() };
  const expand = (key: string, value: unknown): unknown => {
    try {
      return expandVariables(value, env, nameOf(key), 1);
    } catch (error) {
      if (!(error instanceof SitetrawlError)) throw error;
      layer.unset.set(key, error);
      if (key === 'url') return expandVariables(String(value).replace(LOGIN_IN_URL, '$1'), env, nameOf(key));
      if (ESSENTIAL_KEYS.includes(key)) throw error;
      return undefined;
    }
  };
  for (const [key, written] of Object.entries(section)) {
    const value = expand(key, written);
    layer.values[key] = table[key]?.kind?.isPath ? relativeTo(file, value) : value;
  }
  resolveSettings(table, layer);
  return layer;
}

function sectionOf(section: unknown, table: OptionTable, file: string, place: string, env: Environment): FileLayer {
  if (!isMapping(section))
    throw usageError(`${file}: ${place} must be a set of keys and values, such as { url: https://example.com }.`);
  return layerOf(section, table, file, (key) => `${file}: ${place}.${key}`, env);
}

/** The error for the first key whose variable is not set, unless a later layer gives that key a value. */
function unsetVariableError(layers: (Layer & Partial<FileLayer>)[]): SitetrawlError | undefined {
  for (const [index, { unset = [] }] of layers.entries()) {
    const later = layers.slice(index + 1);
    for (const [key, error] of unset) if (later.every(({ values }) => (values[key] ?? null) === null)) return error;
  }
  return undefined;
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

  const defaults = sectionOf(config.defaults ?? {}, DEFAULT_KEYS, file, 'defaults', env);
  const implied = { values: { out: resolve(dirname(file)) }, nameOf: defaults.nameOf, isImplied: true };
  const sites = config.sites.map((site, index) => {
    const layer = sectionOf(site, SITE_KEYS, file, `sites[${index}]`, env);
    if (!layer.values.url)
      throw usageError(`${layer.nameOf('url')} is missing. Give the site's address, such as https://example.com.`);
    const url = String(layer.values.url);
    if (isFolderPath(url)) layer.values.url = folderPathOf(url, dirname(file));
    return layer;
  });
  const { values, nameOf } = narrowed({ values: config, nameOf: (key) => `${file}: ${key}` }, TOP_KEYS);
  return { top: layerOf(values, TOP_KEYS, file, nameOf, env), implied, defaults, sites };
}

/** Reads and checks a whole config file. `overrides`, from the environment and the flags, take precedence over it. */
export function loadConfig(file: string, env: Environment, overrides: Layer[]): Config {
  const { top, implied, defaults, sites } = readLayers(file, env);
  const topSettings = resolveSettings(TOP_KEYS, top, ...overrides.map((layer) => narrowed(layer, TOP_KEYS)));
  return {
    ...topSettings,
    sites: sites.map((site, index) => {
      const layers = [implied, defaults, site, ...overrides.map((layer) => narrowed(layer, DEFAULT_KEYS))];
      const { url = '', schedule, timezone, ...settings } = resolveSettings(SITE_KEYS, ...layers);
      const place = `${file}: sites[${index}]`;
      if (isFolderPath(url) && settings.publicUrl === undefined)
        throw usageError(`${place}.url is a folder, so the entry needs a publicUrl, such as https://example.com.`);
      return {
        url,
        name: hideCredentials(url),
        place,
        schedule,
        timezone,
        settings: { ...settings, isOutNamed: isGiven('out', layers), overview: topSettings.overview },
        setupError: unsetVariableError(layers),
      };
    }),
  };
}

function isOnSameSite(configured: string, url: string): boolean {
  if (isFolderPath(url)) return configured === folderPathOf(url);
  if (isFolderPath(configured)) return false;
  const seed = parseSeed(configured);
  const wanted = parseSeed(url);
  return isSameHost(seed, wanted) && seed.port === wanted.port;
}

/** An entry is found whatever the scheme, but the secrets of an https site must not go out unencrypted. */
function requireSafeScheme(site: Layer, defaults: Layer, url: string): void {
  if (isFolderPath(url)) return;
  const [named, wanted] = [parseSeed(String(site.values.url)), parseSeed(url)];
  const hasSecret = named.username !== '' || isGiven('auth', [defaults, site]) || isGiven('header', [defaults, site]);
  if (hasSecret && !sharesLogin(named, wanted))
    throw usageError(
      `${site.nameOf('url')} is ${named.origin}, so its login and headers are not sent unencrypted to ${wanted.origin}. Give the https address.`,
    );
}

/** What a config file says for `url`: its defaults, and the first of its sites on that host and port. */
export function layersForUrl(file: string, url: string, env: Environment): Layer[] {
  const { implied, defaults, sites } = readLayers(file, env);
  const site = sites.find(({ values }) => isOnSameSite(String(values.url), url));
  if (site) requireSafeScheme(site, defaults, url);
  const layers = site ? [implied, defaults, site] : [implied, defaults];
  const setupError = unsetVariableError(layers);
  if (setupError) throw setupError;
  return layers;
}

/** The site that is crawled or published on the host and port of `url`. Among several, one with its path is preferred. */
export function entryFor(sites: ConfiguredSite[], url: string): ConfiguredSite {
  const onHost = sites.filter((site) =>
    [site.url, site.settings.publicUrl].some((each) => each && isOnSameSite(each, url)),
  );
  const pathOf = (source: string): string => (isFolderPath(source) ? folderPathOf(source) : parseSeed(source).pathname);
  const entry = onHost.find((site) => pathOf(site.url) === pathOf(url)) ?? onHost[0];
  if (entry) return entry;
  const names = sites.map(({ name }) => name).join(', ');
  throw usageError(
    `The config file has no site at ${isFolderPath(url) ? url : parseSeed(url).host}. Its sites are ${names}.`,
  );
}
