// From the user's settings to what the verdict pass and the sitemap's entries need of them.
import { createFilters, type FilterPatterns } from '../url/filters.ts';
import { compilePattern } from '../url/pattern.ts';
import type { LastmodMode, VerdictPolicy } from './context.ts';

/** Settings that a list of rules can override for the paths that match. */
type WithRules<Values> = Values & { rules: readonly (Partial<Values> & { match: string })[] };

/** A function that gives one setting for a path. The first matching rule that has the setting beats the site's own. */
export function settingByPath<Values, Key extends keyof Values>(
  settings: WithRules<Values>,
  key: Key,
): (path: string) => Values[Key] {
  const overrides = settings.rules.flatMap((rule) => {
    const value = rule[key] as Values[Key] | undefined;
    return value === undefined ? [] : [{ value, matches: compilePattern(rule.match) }];
  });
  return (path) => overrides.find(({ matches }) => matches(path))?.value ?? settings[key];
}

type DateSettings = WithRules<{ lastmod: LastmodMode }>;

interface DiscoverySettings {
  fromSitemap?: boolean;
  followNofollow?: boolean;
  render?: string;
  ignoreParam?: readonly string[];
}

const DEFAULT_DATES: DateSettings = { lastmod: 'auto', rules: [] };

export function policyOf(
  scope: FilterPatterns & Pick<VerdictPolicy, 'maxDepth' | 'maxPages'> & { ignoreRobots: boolean } & DiscoverySettings,
  dates: DateSettings = DEFAULT_DATES,
): VerdictPolicy {
  return {
    filters: createFilters(scope),
    obeysRobots: !scope.ignoreRobots,
    maxDepth: scope.maxDepth,
    maxPages: scope.maxPages,
    discovery: JSON.stringify([scope.fromSitemap, scope.followNofollow, scope.render, scope.ignoreParam]),
    lastmodModeOf: settingByPath<{ lastmod: LastmodMode }, 'lastmod'>(dates, 'lastmod'),
  };
}
