import { withoutQuery } from '../url/normalise.ts';

const INDEX_FILE = /\/(?:index|default)\.(?:s?html?|xhtml|php\d?|aspx?|jsp|cfm|cgi)$/i;

/** Equal for paths that differ only by index file, trailing slash or query. */
export function familyOf(path: string): string {
  const folder = withoutQuery(path).replace(INDEX_FILE, '/');
  return folder.endsWith('/') ? folder.slice(0, -1) : folder;
}

export const isPreferred = (path: string, other: string): boolean =>
  path.length === other.length ? path < other : path.length < other.length;

/** Among pages with the same body, pairs each duplicate with the page that stays in its place. */
export function pairDuplicates<Member extends { path: string }>(
  members: Member[],
): [duplicate: Member, original: Member][] {
  const originals = new Map<string, Member>();
  for (const member of members) {
    const best = originals.get(familyOf(member.path));
    if (!best || isPreferred(member.path, best.path)) originals.set(familyOf(member.path), member);
  }
  return members.flatMap((member) => {
    const original = originals.get(familyOf(member.path));
    return original && original !== member ? [[member, original] as [Member, Member]] : [];
  });
}

/** The usual shorter members of a path's family, shortest first. */
export function shorterVariantsOf(path: string): string[] {
  const family = familyOf(path);
  return [...new Set([family, `${family}/`, withoutQuery(path)])].filter(
    (other) => other !== '' && other.length < path.length,
  );
}
