// From the inputs of action.yml to the arguments of the two commands.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../../model/context.ts';
import { usageError } from '../../model/errors.ts';
import { isFolderPath } from '../../url/folder-path.ts';
import { isFullUrl } from '../../url/normalise.ts';

const DEFAULT_BASELINE = 'audit-baseline.json';

export interface Steps {
  sitemap: string[];
  /** Absent when the audit is turned off. */
  audit?: string[];
  hasBaseline: boolean;
}

/** With `=`, no value can be taken for a flag. */
const flag = (name: string, value: string | false): string[] => (value ? [`--${name}=${value}`] : []);

/** `report` is the folder for the audit's files. */
export function stepsOf(env: Environment, report: string): Steps {
  const input = (name: string): string => env[`INPUT_${name.toUpperCase().replaceAll('-', '_')}`]?.trim() ?? '';
  const passed = (...names: string[]): string[] => names.flatMap((name) => flag(name, input(name)));
  function isOn(name: string): boolean {
    if (!/^(?:true|false)$/i.test(input(name))) throw usageError(`The input "${name}" must be true or false.`);
    return /true/i.test(input(name));
  }

  const typed = input('site');
  if (typed === '') throw usageError('The input "site" is missing. Give the built folder, such as dist, or a URL.');
  const isLive = isFullUrl(typed);
  const site = isLive || isFolderPath(typed) ? typed : `./${typed}`;
  if (isLive && input('out') === '') throw usageError('A live site needs the input "out", the folder for its sitemap.');
  if (!isLive && input('public-url') === '')
    throw usageError('A folder needs the input "public-url", such as https://example.com.');
  const out = input('out') || site;
  // Engines read robots.txt only at the root of a host.
  const holdsRoot = !isLive && out === site && URL.parse(input('public-url'))?.pathname === '/';
  // A self-hosted runner keeps its home folder, where one pull request's state would be the next one's past.
  const state = input('state') || join(env.RUNNER_TEMP ?? report, 'sitetrawl-state');
  const common = [site, ...passed('public-url', 'static-host', 'render'), ...flag('state', state)];
  const baseline = input('baseline') || (existsSync(DEFAULT_BASELINE) && DEFAULT_BASELINE);
  const ignores = input('ignore').split(/\s*\n\s*/);
  const audit = [
    'audit',
    ...common,
    ...flag('out', report),
    ...flag('markdown', join(report, 'audit.md')),
    ...flag('baseline', baseline),
    // With nothing to compare with, no finding would be new, and every release would pass.
    ...flag(baseline ? 'fail-on-new' : 'fail-on', input('fail-on') !== 'never' && input('fail-on')),
    ...ignores.flatMap((ignore) => flag('ignore', ignore)),
  ];
  return {
    sitemap: [
      'crawl',
      ...common,
      ...flag('out', out),
      ...flag('robots-txt', holdsRoot && join(out, 'robots.txt')),
      ...passed('dates-file'),
      ...(isOn('force') ? ['--force'] : []),
      '--json',
    ],
    audit: isOn('audit') ? audit : undefined,
    hasBaseline: baseline !== false,
  };
}
