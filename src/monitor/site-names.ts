import { basename } from 'node:path';
import type { ConfiguredSite } from '../settings/config.ts';
import { parseSeed } from '../url/seed.ts';

/** A site's public address. It has no login and no query, since either may be a secret. */
export function addressOf({ url, settings }: ConfiguredSite): string {
  const { origin, pathname } = parseSeed(settings.publicUrl ?? url);
  return origin + pathname.replace(/\/$/, '');
}

/** A short name for each site. Entries that share an address are told apart by their output folders. */
export function siteNamesOf(sites: ConfiguredSite[]): string[] {
  const names = sites.map((site) => addressOf(site).replace(/^https?:\/\//, ''));
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return sites.map(({ settings }, index) => {
    const name = names[index] ?? '';
    return counts.get(name) === 1 ? name : `${name} (${basename(settings.out)})`;
  });
}
