// WordPress's lists of posts, pages and other types, which have the true date of each one's last edit.
import { DAY_MS, MIB } from '../../model/limits.ts';
import type { PageUrl } from '../../model/page.ts';
import type { Reply } from '../../model/reply.ts';
import { formatCount } from '../../model/text.ts';
import { claimDate } from '../../page/claimed-date.ts';
import { linksOfHeaders } from '../../page/link-tags.ts';
import type { DateSourceAccess } from './date-sources.ts';

const QUERY = '_fields=link,date_gmt,modified_gmt&per_page=100&orderby=modified&order=desc';
const MAX_REPLY_BYTES = 2 * MIB;
/** Each request gives 100 posts, the latest edits first. */
const MAX_REQUESTS = 1000;
const MAX_OTHER_TYPES = 20;
/** The types that WordPress keeps for itself have no pages. An attachment's has nothing but its file. */
const INNER_TYPE = /^(?:post|page|attachment|nav_menu_item|wp_.*)$/;
const ROUTE = /^[\w-]+(?:\/[\w-]+)+$/;

interface Post {
  link: string;
  modified_gmt: string;
  date_gmt?: unknown;
}

const isPost = (value: unknown): value is Post =>
  typeof (value as Post | null)?.link === 'string' && typeof (value as Post).modified_gmt === 'string';

function jsonIn({ body }: Reply): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    return undefined;
  }
}

function postsIn(reply: Reply): Post[] | undefined {
  const list = jsonIn(reply);
  return Array.isArray(list) ? list.filter(isPost) : undefined;
}

/** Without pretty permalinks the root is /?rest_route=/, and already has a query. */
const addressOf = (root: PageUrl, route: string, query?: string): string =>
  `${root.replace(/(?:\/|%2F)?$/, '/')}${route}${query ? `${root.includes('?') ? '&' : '?'}${query}` : ''}`;

/** The routes of the site's other types, such as products. */
async function readOtherRoutes(root: PageUrl, access: DateSourceAccess): Promise<string[]> {
  const url = access.site.parse(addressOf(root, 'wp/v2/types'));
  const result = url && access.isAllowed(url) ? await access.download(url, MAX_REPLY_BYTES) : undefined;
  const types = result?.kind === 'file' ? jsonIn(result.reply) : undefined;
  const routes = Object.entries(types ?? {}).flatMap(([name, type]) => {
    const route = `${type?.rest_namespace ?? 'wp/v2'}/${type?.rest_base}`;
    return typeof type?.rest_base === 'string' && ROUTE.test(route) && !INNER_TYPE.test(name) ? route : [];
  });
  if (routes.length > MAX_OTHER_TYPES)
    access.notice(
      `WordPress has more types of post than the limit of ${MAX_OTHER_TYPES}, so the others give no dates.`,
    );
  return routes.slice(0, MAX_OTHER_TYPES);
}

/** Gives false when the list is closed or broke off. */
async function readList(
  root: PageUrl,
  route: string,
  sinceMs: number,
  access: DateSourceAccess,
  onPost: (id: number, date: string) => void,
): Promise<boolean> {
  const { site, facts } = access;
  const type = route.replace(/.*\//, '');
  const seenLinks = new Set<string>();
  let url = site.parse(addressOf(root, route, QUERY));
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
    for (const { link, modified_gmt: saved, date_gmt: published } of posts) {
      const page = site.parse(link);
      const id = page && facts.idOf(site.pathOf(page));
      // A scheduled post is last saved before it appears.
      const modified = typeof published === 'string' && published > saved ? published : saved;
      // It is in UTC, and written with no zone. It comes from the database, so even a very recent one is true.
      const date = claimDate(`${modified}Z`, result.reply);
      if (id && date && date.trust !== 'not-credible') onPost(id, date.value);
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
  const { facts } = access;
  const claim = (id: number, modified: string): void => facts.addClaims(id, { modified, modifiedSource: 'wordpress' });
  const isOpen = await readList(root, 'wp/v2/posts', sinceMs, access, claim);
  // The record of a page that lists posts or products holds none of them, so its date is not the list's.
  const claimUnlessList = (id: number, modified: string): void => {
    const page = facts.lastDocumentOf(id);
    if (!page?.isPostsPage && !page?.isListing) claim(id, modified);
  };
  if (!isOpen || !(await readList(root, 'wp/v2/pages', sinceMs, access, claimUnlessList))) return false;
  // A plugin's type may be closed while the others are open.
  for (const route of await readOtherRoutes(root, access)) await readList(root, route, sinceMs, access, claim);
  return true;
}
