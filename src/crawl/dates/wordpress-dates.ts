// WordPress's lists of posts, pages and other types, which have the true date of each one's last edit.

import { DAY_MS, MIB } from '../../model/limits.ts';
import type { DocumentPage, PageUrl } from '../../model/page.ts';
import type { Reply } from '../../model/reply.ts';
import { formatCount } from '../../model/text.ts';
import { claimDate } from '../../page/claimed-date.ts';
import { linksOfHeaders } from '../../page/link-tags.ts';
import type { DateSourceAccess } from './date-sources.ts';

/** A scheduled post is last saved before it appears, perhaps long before, so only the second order shows it in time. */
const ORDERS = {
  modified_gmt: '_fields=link,modified_gmt&per_page=100&orderby=modified&order=desc',
  date_gmt: '_fields=link,date_gmt&per_page=100&orderby=date&order=desc',
};
const MAX_REPLY_BYTES = 2 * MIB;
/** Each request gives 100 posts, the latest first. */
const MAX_REQUESTS = 1000;
const MAX_OTHER_TYPES = 20;
/** The types that WordPress keeps for itself have no pages. An attachment's has nothing but its file. */
const INNER_TYPE = /^(?:post|page|attachment|nav_menu_item|wp_.*)$/;
const ROUTE = /^[\w-]+(?:\/[\w-]+)+$/;

type Field = keyof typeof ORDERS;
type Post = { link: string } & Partial<Record<Field, unknown>>;

const isPost = (value: unknown): value is Post => typeof (value as Post | null)?.link === 'string';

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

/** Gives a page the later of its dates. They are in UTC, and written with no zone. */
function claim(post: Post, id: number, reply: Reply, { facts }: DateSourceAccess): void {
  for (const written of [post.modified_gmt, post.date_gmt]) {
    // It comes from the database, so even a very recent one is true.
    const date = claimDate(`${written}Z`, reply);
    if (!date || date.trust === 'not-credible' || date.value <= (facts.claimsOf(id)?.modified ?? '')) continue;
    facts.addClaims(id, { modified: date.value, modifiedSource: 'wordpress' });
  }
}

/** The record of a page that lists posts or products holds none of them, so its date is not the list's. */
function isList(page: DocumentPage | undefined): boolean {
  return page?.isPostsPage === true || page?.isListing === true;
}

/** Gives how many of the site's pages the list names, or undefined when it is closed or broke off. */
async function readList(
  root: PageUrl,
  route: string,
  order: Field,
  sinceMs: number,
  access: DateSourceAccess,
): Promise<number | undefined> {
  const { site, facts } = access;
  const type = route.replace(/.*\//, '');
  // A plugin's type may hold templates or pop-ups, so it only dates the pages that are known.
  const addsPages = route === 'wp/v2/posts' || route === 'wp/v2/pages';
  const seenLinks = new Set<string>();
  let named = 0;
  let url = site.parse(addressOf(root, route, ORDERS[order]));
  for (let requests = 0; url; requests++) {
    if (requests === MAX_REQUESTS) {
      if (order === 'modified_gmt')
        access.notice(
          `WordPress's list of ${type} goes on past the limit of ${formatCount(MAX_REQUESTS)} requests, so it gives no dates for those that were edited longest ago.`,
        );
      break;
    }
    const result = access.isAllowed(url) ? await access.download(url, MAX_REPLY_BYTES) : undefined;
    if (result?.kind === 'file' && result.reply.truncated)
      access.notice(`${url} is over the limit of ${MAX_REPLY_BYTES / MIB} MiB, so WordPress's dates were not read.`);
    const posts = result?.kind === 'file' ? postsIn(result.reply) : undefined;
    if (result?.kind !== 'file' || !posts) return undefined;
    for (const post of posts) {
      const page = site.parse(post.link);
      const id = page && (addsPages ? access.idOf(page, 'wordpress') : facts.idOf(site.pathOf(page)));
      if (!id || (type === 'pages' && isList(facts.lastDocumentOf(id)))) continue;
      claim(post, id, result.reply, access);
      named++;
    }

    const last = posts.at(-1);
    // A cache that ignores the query gives the same posts for every page of the list.
    if (!last || seenLinks.has(last.link) || Date.parse(`${last[order]}Z`) < sinceMs) break;
    seenLinks.add(last.link);
    const next = linksOfHeaders(result.reply.headers).find(({ rels }) => rels.includes('next'));
    url = next && site.parse(next.href, result.url);
  }
  return named;
}

/** Reads the posts that were edited or published since `readAtMs`, or all of them. Gives false when the API is closed. */
export async function readWordpressDates(
  root: PageUrl,
  readAtMs: number | undefined,
  access: DateSourceAccess,
): Promise<boolean> {
  const sinceMs = readAtMs === undefined || readAtMs > Date.now() ? 0 : readAtMs - DAY_MS;
  const readType = async (route: string): Promise<boolean> => {
    const named = await readList(root, route, 'modified_gmt', sinceMs, access);
    if (named) await readList(root, route, 'date_gmt', sinceMs, access);
    return named !== undefined;
  };
  if (!(await readType('wp/v2/posts')) || !(await readType('wp/v2/pages'))) return false;
  // A plugin's type may be closed while the others are open.
  for (const route of await readOtherRoutes(root, access)) await readType(route);
  return true;
}
