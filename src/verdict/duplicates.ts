// Pages that the server gives under more than one URL.
import type { PageFacts } from '../model/facts.ts';
import { withoutIndexFile } from '../url/index-files.ts';
import { withoutQuery } from '../url/normalise.ts';
import type { VerdictContext } from './context.ts';
import { pageVerdict } from './page-verdict.ts';

/** Equal for paths that differ only by index file, `.html`, trailing slash or query. */
export function stemOf(path: string): string {
  const folder = withoutIndexFile(withoutQuery(path)).replace(/\.html?$/i, '');
  return folder.endsWith('/') ? folder.slice(0, -1) : folder;
}

export const isPreferred = (path: string, other: string): boolean =>
  path.length === other.length ? path < other : path.length < other.length;

/** Among pages with the same body, pairs each duplicate with the page that stays in its place. */
function pairDuplicates<Member extends { path: string }>(members: Member[]): [duplicate: Member, original: Member][] {
  const originals = new Map<string, Member>();
  for (const member of members) {
    const best = originals.get(stemOf(member.path));
    if (!best || isPreferred(member.path, best.path)) originals.set(stemOf(member.path), member);
  }
  return members.flatMap((member) => {
    const original = originals.get(stemOf(member.path));
    return original && original !== member ? [[member, original] as [Member, Member]] : [];
  });
}

/** For each duplicate's id, the id of the page that is listed in its place. */
export function findDuplicates(
  pages: PageFacts,
  context: VerdictContext,
  isLeaving: (id: number) => boolean,
): Map<number, number> {
  const originals = new Map<number, number>();
  for (const ids of pages.groupsWithSame('body')) {
    const members = ids.map((id) => ({ id, path: pages.pathOf(id) }));
    const paired = new Set(pairDuplicates(members).flat());
    const eligible = [...paired].filter(({ id, path }) => {
      if (isLeaving(id)) return false;
      const page = pages.pageOf(id);
      // A page that is down in this run keeps its place, so that its copy is not listed for one night.
      return page?.kind !== 'document' || !pageVerdict(context.site.at(path), page, context);
    });
    for (const [duplicate, original] of pairDuplicates(eligible)) originals.set(duplicate.id, original.id);
  }
  return originals;
}

/** The usual shorter paths with the same stem, shortest first. */
export function shorterVariantsOf(path: string): string[] {
  const stem = stemOf(path);
  return [...new Set([stem, `${stem}/`, withoutQuery(path)])].filter(
    (other) => other !== '' && other.length < path.length,
  );
}
