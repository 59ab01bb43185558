// Unpacks the embedded rows.
import type { AuditedPage } from '../../model/audit.ts';
import { type CauseRow, type FindingRow, type PageRow, withoutOrigin } from './rows.ts';

export interface PageFinding {
  cause: CauseRow;
  evidence: string;
  fix: string;
  isNew: boolean;
}

export interface Page extends AuditedPage {
  /** The URL as it is shown. */
  path: string;
  searchText: string;
  findings: PageFinding[];
}

async function unpack<Row>(base64: string): Promise<Row[]> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return JSON.parse(await new Response(unzipped).text());
}

async function rowsOf<Row>(name: string): Promise<Row[]> {
  const blocks = [...document.querySelectorAll(`script[data-rows="${name}"]`)];
  return (await Promise.all(blocks.map((block) => unpack<Row>(block.textContent ?? '')))).flat();
}

/** So that a search for `café` finds `caf%C3%A9`. */
function decodedForm(url: string): string {
  try {
    return url.includes('%') ? decodeURI(url) : '';
  } catch {
    return '';
  }
}

/** The pages by URL, in the order of their URLs. */
export async function loadPages(origin: string): Promise<Map<string, Page>> {
  const pages = new Map<string, Page>();
  for (const row of await rowsOf<PageRow>('pages')) {
    const [url, status, indexable, reason, evidence, inSitemap, depth, linkedFrom, inboundLinks, title] = row;
    pages.set(url, {
      url,
      status,
      indexable,
      reason,
      evidence,
      inSitemap,
      depth,
      linkedFrom,
      inboundLinks,
      title,
      path: withoutOrigin(url, origin),
      searchText: `${url} ${decodedForm(url)} ${title ?? ''}`.toLowerCase(),
      findings: [],
    });
  }
  const causes = new Map((await rowsOf<CauseRow>('causes')).map((cause) => [cause.id, cause]));
  for (const [url, causeId, evidence, fix, isNew] of await rowsOf<FindingRow>('findings')) {
    const cause = causes.get(causeId);
    if (cause) pages.get(url)?.findings.push({ cause, evidence, fix: fix ?? cause.fix, isNew });
  }
  return pages;
}
