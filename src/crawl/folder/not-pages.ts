// The HTML files of a built site that are no pages, and the URLs that the folder cannot answer.
import type { StaticHost } from '../../fetch/folder/static-host.ts';
import type { DocumentPage } from '../../model/page.ts';
import type { Visitor } from '../../model/visit.ts';
import { pathOf } from '../../url/normalise.ts';
import { skip } from '../admission.ts';
import type { Survey, SurveyedFile } from './survey.ts';

const FOR_TOOLS = [
  // Error pages, and the fallbacks of single-page apps. A language or a version may have its own 404.html.
  /^\/(?:[45]\d\d|[45]0x|200|error|_error|_?not-found|__spa-fallback)(?:\/index)?\.html$/,
  /\/404\.html$/,
  /^\/[a-z]{2}(?:-[a-z]{2,4})?\/404\/index\.html$/i,
  // Proofs of ownership for search engines and Pinterest.
  /^\/(?:google|yandex_)[0-9a-f]{16}\.html$/,
  /^\/(?:baidu_verify_[\w-]+|naver[0-9a-f]{32}|pinterest-[0-9a-f]{5})\.html$/,
  // What sitetrawl itself writes, when --out is the folder.
  /^\/(?:sitemap|audit)\.html$/,
  /\/(?:\.|node_modules\/)/,
];

/** Whether a file is there for the host or for a tool. One that a page links to is judged like any other page. */
export const isForTools = (file: string): boolean => FOR_TOOLS.some((pattern) => pattern.test(file));

function whyNoPage(file: string, surveyed: SurveyedFile, page: DocumentPage): string | undefined {
  const { kind, links, canonical, inSitemap, hasHeading } = surveyed;
  if (kind === 'json') return 'its file holds JSON';
  if (kind === undefined || /^\/index\.html?$/.test(file) || canonical) return undefined;
  const isNamed = inSitemap !== undefined || Object.values(links).some((count) => count > 0);
  if (kind === 'shell') return !isNamed && page.shell ? 'it is an empty shell that nothing links to' : undefined;
  // Browsers show a page that was written by hand without those tags, and its site links to it.
  return isNamed && hasHeading ? undefined : 'it is a fragment of HTML, with no doctype, html, head, body or title';
}

export const withFolderFacts =
  (visit: Visitor, host: StaticHost, survey: Survey): Visitor =>
  async (task, ...rest) => {
    const address = pathOf(task.url);
    const route = host.route(task.url.slice(0, -address.length), address);
    if (route.kind === 'proxy')
      return { page: skip('proxied', `_redirects, line ${route.line}, leaves it to another server`) };
    const visited = await visit(task, ...rest);
    if (route.kind !== 'file' || route.isRewritten || visited.page.kind !== 'document') return visited;
    const surveyed = survey.get(route.file);
    const evidence = surveyed && whyNoPage(route.file, surveyed, visited.page);
    return evidence ? { page: { kind: 'other-content', status: 200, contentType: 'text/html', evidence } } : visited;
  };
