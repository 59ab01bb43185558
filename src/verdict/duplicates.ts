// Pages that the server gives under more than one URL.

import type { PageFacts } from '../model/facts.ts';
import { AUDIENCES, type Audience } from '../model/reasons.ts';
import { type Checks, concerns, type FailedCheck } from '../model/verdict.ts';
import { withoutIndexFile } from '../url/index-files.ts';
import { withoutQuery } from '../url/normalise.ts';
import type { VerdictContext } from './context.ts';
import { pageChecks } from './page-checks.ts';

/** Equal for paths that differ only by index file, `.html`, trailing slash or query. */
export function stemOf(path: string): string {
  const folder = withoutIndexFile(withoutQuery(path)).replace(/\.html?$/i, '');
  return folder.endsWith('/') ? folder.slice(0, -1) : folder;
}

export const isPreferred = (path: string, other: string): boolean =>
  path.length === other.length ? path < other : path.length < other.length;

interface Member {
  id: number;
  path: string;
  bodyHash?: string;
  isLeaving: boolean;
}

/** A page that is not going to be listed must not take the place of a copy that is. */
const byRank = (a: Member, b: Member): number =>
  Number(a.isLeaving) - Number(b.isLeaving) || (isPreferred(a.path, b.path) ? -1 : 1);

/** The pages of one content that also share a body and a stem with another, best first. */
function spellingGroups(members: Member[]): Member[][] {
  const groups = new Map<string, Member[]>();
  for (const member of members.sort(byRank)) {
    const key = `${member.bodyHash} ${stemOf(member.path)}`;
    if (!groups.get(key)?.push(member)) groups.set(key, [member]);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

/** For each duplicate in `group`, the page that stands in its place for one audience. */
function pairFor(audience: Audience, group: Member[], checks: Checks[]): [duplicate: Member, original: Member][] {
  // With --ignore-robots, the pages that robots.txt closes are copies of each other, and of no open page.
  const originals = new Map<boolean, Member>();
  return group.flatMap((member, at) => {
    const failed = checks[at]?.filter((check) => concerns(check, audience)) ?? [];
    if (failed.some(({ reason }) => reason !== 'blocked-by-robots')) return [];
    const original = originals.get(failed.length > 0);
    if (!original) originals.set(failed.length > 0, member);
    return original ? [[member, original]] : [];
  });
}

/** The checks of each duplicate, by its id. A page that one audience leaves out makes no duplicate for that audience. */
export function findDuplicates(
  pages: PageFacts,
  context: VerdictContext,
  isLeaving: (id: number) => boolean,
): Map<number, FailedCheck[]> {
  const found = new Map<number, FailedCheck[]>();
  const memberOf = (id: number): Member => ({
    id,
    path: pages.pathOf(id),
    bodyHash: pages.lastDocumentOf(id)?.bodyHash,
    isLeaving: isLeaving(id),
  });
  for (const ids of pages.groupsWithSameContent()) {
    for (const group of spellingGroups(ids.map(memberOf))) {
      // A page that is down is judged by its last answer, so that its copy is not listed for one night.
      const checks = group.map(({ id, path }) => pageChecks(path, pages.lastDocumentOf(id), context));
      for (const audience of AUDIENCES) {
        for (const [{ id }, original] of pairFor(audience, group, checks)) {
          const known = found.get(id) ?? [];
          const same = known.find((check) => check.original === original.id);
          const evidence = `the same body as ${context.site.publicBase}${original.path}`;
          if (same) same.audiences = [...(same.audiences ?? []), audience];
          else
            found.set(id, [...known, { reason: 'duplicate', evidence, audiences: [audience], original: original.id }]);
        }
      }
    }
  }
  return found;
}

/** The usual shorter paths with the same stem, shortest first. */
export function shorterVariantsOf(path: string): string[] {
  const stem = stemOf(path);
  return [...new Set([stem, `${stem}/`, withoutQuery(path)])].filter(
    (other) => other !== '' && other.length < path.length,
  );
}
