// A script that cannot do what a URL asks often answers 200 with a message, such as "You have no permission".

import { isPageParam } from '../../url/pagination.ts';
import { paramsOf } from '../../url/params.ts';
import type { ComparedUrl } from './candidates.ts';
import type { SiteText } from './site-text.ts';
import type { View } from './walk.ts';

const MAX_NOTICE_BYTES = 1000;
const MIN_OTHER_IDS = 2;

const idsOf = (path: string): string[] =>
  paramsOf(path).flatMap((param) =>
    /^\d+$/.test(param.value) && !isPageParam(param) ? `${param.name}=${param.value}` : [],
  );

function isShortAndUnnamed({ page, titleParts }: ComparedUrl, text: SiteText): boolean {
  const names = page.headingHash === undefined ? titleParts : [...titleParts, page.headingHash];
  const isShort = (page.textBytes ?? Number.NaN) <= MAX_NOTICE_BYTES && !page.isListing && !page.shell;
  return isShort && names.every((name) => text.isTemplateTitle(name));
}

/**
 * The URLs that give such a message: a short page with no name of its own, which several unrelated ids give word for
 * word, and which no URL without an id gives.
 */
export function findNotices(ranked: ComparedUrl[], views: Map<number, View>, text: SiteText): Set<number> {
  const copies = new Map<ComparedUrl, ComparedUrl[]>();
  for (const url of ranked) {
    const original = views.get(url.id)?.original;
    if (!original || !isShortAndUnnamed(original, text)) continue;
    if (!copies.has(original)) copies.set(original, []);
    copies.get(original)?.push(url);
  }
  const notices = new Set<number>();
  for (const [original, others] of copies) {
    const ids = idsOf(original.path);
    const isUnrelated = ({ path, page }: ComparedUrl): boolean =>
      page.fingerprint === original.page.fingerprint &&
      idsOf(path).length > 0 &&
      !idsOf(path).some((id) => ids.includes(id));
    if (ids.length > 0 && others.filter(isUnrelated).length >= MIN_OTHER_IDS)
      for (const { id } of [original, ...others]) notices.add(id);
  }
  return notices;
}
