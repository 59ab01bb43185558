import { type DocumentPage, dateKindOf } from '../model/page.ts';
import type { ContentHistory } from '../model/verdict.ts';

const CHANGES_KEPT = 8;

const timeText = (timeMs: number): string => `${new Date(timeMs).toISOString().slice(0, 19)}Z`;

export interface Dating {
  content: ContentHistory;
  changed: boolean;
}

/** Brings a page's history up to date. A date within seconds of the request counts only if its kind is steady. */
export function datePage(page: DocumentPage, past: ContentHistory | undefined, steadyDateKinds: string[]): Dating {
  const { fingerprint, fingerprintMethod, fetchedAtMs } = page;
  // The page's own date comes first: the header is often a cache's or a deploy's time.
  const claims = [page.ownDate, page.headerDate].filter((date) => date !== undefined);

  if (past?.fingerprint === undefined) {
    const isSteady = (date: unknown): boolean =>
      steadyDateKinds.includes(dateKindOf(page, date === page.ownDate ? 'ownDate' : 'headerDate'));
    const credible = claims.find((date) => date.trust === 'credible' || (date.trust === 'recent' && isSteady(date)));
    const lastmod = credible?.value ?? past?.lastmod;
    return { content: { fingerprint, fingerprintMethod, lastmod, firstSeenMs: fetchedAtMs }, changed: false };
  }

  // Most pages on most nights end here, which saves copying their history.
  const isSame = past.fingerprint === fingerprint && past.fingerprintMethod === fingerprintMethod;
  if (isSame && past.uncheckedSinceMs === undefined) return { content: past, changed: false };

  const content = { ...past, fingerprint, fingerprintMethod, uncheckedSinceMs: undefined };
  // Fingerprints that were taken in different ways say nothing about a change.
  if (past.fingerprint === fingerprint || past.fingerprintMethod !== fingerprintMethod)
    return { content, changed: false };

  const storedMs = past.lastmod === undefined ? 0 : Date.parse(past.lastmod);
  const newer = claims.find((date) => date.trust !== 'not-credible' && Date.parse(date.value) > storedMs);
  const changesMs = [...(past.changesMs ?? []), fetchedAtMs].slice(-CHANGES_KEPT);
  return { content: { ...content, lastmod: newer?.value ?? timeText(fetchedAtMs), changesMs }, changed: true };
}
