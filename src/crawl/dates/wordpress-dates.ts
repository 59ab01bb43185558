// WordPress's list of posts and pages, which has the true date of each one's last edit.
import { DAY_MS, MIB } from '../../model/limits.ts';
import type { PageUrl } from '../../model/page.ts';
import type { Reply } from '../../model/reply.ts';
import { formatCount } from '../../model/text.ts';
import { claimDate } from '../../page/claimed-date.ts';
import { linksOfHeaders } from '../../page/link-tags.ts';
import type { DateSourceAccess } from './date-sources.ts';

const QUERY = '_fields=link,modified_gmt&per_page=100&orderby=modified&order=desc';
const MAX_REPLY_BYTES = 2 * MIB;
/** Each request gives 100 posts, the latest edits first. */
const MAX_REQUESTS = 1000;

interface Post {
  link: string;
  modified_gmt: string;
}

const isPost = (value: unknown): value is Post =>
  typeof (value as Post | null)?.link === 'string' && typeof (value as Post).modified_gmt === 'string';

function postsIn({ body }: Reply): Post[] | undefined {
  try {
    const list: unknown = JSON.parse(new TextDecoder().decode(body));
    return Array.isArray(list) ? list.filter(isPost) : undefined;
  } catch {
    return undefined;
  }
}

/** Without pretty permalinks the root is /?rest_route=/, and already has a query. */
const addressOfList = (root: PageUrl, type: string): string =>
  `${root.replace(/(?:\/|%2F)?$/, '/')}wp/v2/${type}${root.includes('?') ? '&' : '?'}${QUERY}`;

/** Gives false when the list is closed or broke off. */
async function readList(
  root: PageUrl,
  type: 'posts' | 'pages',
  sinceMs: number,
  access: DateSourceAccess,
): Promise<boolean> {
  const { site, facts } = access;
  const seenLinks = new Set<string>();
  let url = site.parse(addressOfList(root, type));
  for (let requests = 0; url; requests++) {
    if (requests === MAX_REQUESTS) {
      access.notice(
        `WordPress's list of ${type} goes on past the limit of ${formatCount(MAX_REQUESTS)} requests, so it gives no dates for those that were edited longest ago.`,
      );
      break;
    }
    const result = access.isAllowed(url) ? await access.download(url, MAX_REPLY_BYTES) : undefined;
    if (result?.kind === 'file' && result.reply.truncated)
      access.notice(`${url} is over the limit of ${MAX_REPLY_BYTES / MIB} MiB, so WordPress's dates were not read.`);
    const posts = result?.kind === 'file' ? postsIn(result.reply) : undefined;
    if (result?.kind !== 'file' || !posts) return false;
    for (const { link, modified_gmt: modified } of posts) {
      const page = site.parse(link);
      const id = page && access.idOf(page, 'wordpress');
      // It is in UTC, and written with no zone. It comes from the database, so even a very recent one is true.
      const date = claimDate(`${modified}Z`, result.reply);
      if (id && date && date.trust !== 'not-credible')
        facts.addClaims(id, { modified: date.value, modifiedSource: 'wordpress' });
    }

    const last = posts.at(-1);
    // A cache that ignores the query gives the same posts for every page of the list.
    if (!last || seenLinks.has(last.link) || Date.parse(`${last.modified_gmt}Z`) < sinceMs) break;
    seenLinks.add(last.link);
    const next = linksOfHeaders(result.reply.headers).find(({ rels }) => rels.includes('next'));
    url = next && site.parse(next.href, result.url);
  }
  return true;
}

/** Reads the posts that were edited since `readAtMs`, or all of them. Gives false when the API is closed. */
export async function readWordpressDates(
  root: PageUrl,
  readAtMs: number | undefined,
  access: DateSourceAccess,
): Promise<boolean> {
  const sinceMs = readAtMs === undefined || readAtMs > Date.now() ? 0 : readAtMs - DAY_MS;
  return (await readList(root, 'posts', sinceMs, access)) && readList(root, 'pages', sinceMs, access);
}
