// What `explain` must fetch to tell a page from the one that the site serves for any URL.

import type { MissingPage } from '../../model/lessons.ts';
import type { Page, PageUrl } from '../../model/page.ts';
import { fetchLivePages } from './live.ts';
import type { LiveOrigin } from './live-origin.ts';
import type { StoredUrl } from './stored.ts';

export interface MissingPageProbe {
  missingPage?: MissingPage;
  /** Where the seed's redirects end. Many sites answer an unknown URL with this page. */
  seed: { url: PageUrl; page: Page };
}

/** Undefined when the site has no soft 404s, or when the last run saw this very page and found it real. */
export async function probeFor(
  page: Page,
  origin: LiveOrigin,
  stored?: StoredUrl,
): Promise<MissingPageProbe | undefined> {
  if (page.kind !== 'document') return undefined;
  const record = stored?.record;
  const wasRealPage = record?.checks.every(({ reason }) => reason !== 'not-found' && reason !== 'utility');
  if (record && wasRealPage && record.content?.fingerprint === page.fingerprint) return undefined;
  const seedPath = stored?.run.seeds.at(-1) ?? '/';
  const missingPage = (await origin.missingPage(seedPath)) ?? undefined;
  // A sign-in box counts only if the seed does not have it too.
  if (!missingPage && !page.passwordFields) return undefined;
  const trail = await fetchLivePages(origin.site.at(seedPath), [], origin, [seedPath]);
  const [url, seedPage] = [...trail].find(([, { kind }]) => kind !== 'redirect') ?? ([...trail][0] as [PageUrl, Page]);
  return { missingPage, seed: { url, page: seedPage } };
}
