// The page table's data, as blocks of gzipped JSON. Being base64, they cannot end their element.
import { gzipSync } from 'node:zlib';
import type { AuditData, AuditedPage } from '../../model/audit.ts';
import { batches } from '../batches.ts';
import type { CauseRow, FindingRow, PageRow } from '../browser/rows.ts';

/** The most rows that the table embeds, so that a browser stays responsive. */
export const TABLE_LIMITS = { pages: 200_000, findings: 400_000 };

const BLOCK_CHARS = 1024 * 1024;

export interface Selection {
  pages(): Iterable<AuditedPage>;
  /** The pages, and the findings, that do not fit. */
  omitted: { pages: number; findings: number };
  limits: typeof TABLE_LIMITS;
}

/** Makes room for the pages with the worst findings, then for others that are not indexable, then for the rest. */
export function selectPages(data: AuditData, limits = TABLE_LIMITS): Selection {
  const { causes } = data.summary;
  const findings = Math.max(0, causes.reduce((sum, { count }) => sum + count, 0) - limits.findings);
  let total = 0;
  for (const _ of data.pages()) total++;
  const omitted = { pages: Math.max(0, total - limits.pages), findings };
  if (omitted.pages === 0) return { pages: () => data.pages(), omitted, limits };

  const faulty = new Set<string>();
  for (const { url } of data.findings()) if (faulty.add(url).size === limits.pages) break;
  const rankOf = (page: AuditedPage) => (faulty.has(page.url) ? 'faulty' : page.indexable ? 'healthy' : 'closed');
  const sizes = { faulty: 0, closed: 0, healthy: 0 };
  for (const page of data.pages()) sizes[rankOf(page)]++;
  function* pages(): Iterable<AuditedPage> {
    const spare = limits.pages - sizes.faulty;
    const room = { faulty: sizes.faulty, closed: spare, healthy: spare - sizes.closed };
    for (const page of data.pages()) if (room[rankOf(page)]-- > 0) yield page;
  }
  return { pages, omitted, limits };
}

function* blocks<Item>(name: string, items: Iterable<Item>, toRow: (item: Item) => object, limit = Infinity) {
  function* rows(): Iterable<string> {
    let room = limit;
    for (const item of items) {
      if (room-- === 0) return;
      yield JSON.stringify(toRow(item));
    }
  }
  for (const batch of batches(rows(), BLOCK_CHARS))
    yield `<script type="application/gzip" data-rows="${name}">${gzipSync(`[${batch.join(',')}]`).toString('base64')}</script>\n`;
}

const pageRow = (page: AuditedPage): PageRow => [
  page.url,
  page.status,
  page.indexable,
  page.reason,
  page.evidence,
  page.inSitemap,
  page.depth,
  page.linkedFrom,
  page.inboundLinks,
  page.title,
];

export function* embeddedRows(data: AuditData, selection: Selection): Iterable<string> {
  const { causes } = data.summary;
  const fixes = new Map(causes.map(({ id, fix }) => [id, fix]));
  yield* blocks('causes', causes, ({ id, severity, title, fix }): CauseRow => ({ id, severity, title, fix }));
  yield* blocks('pages', selection.pages(), pageRow);
  yield* blocks(
    'findings',
    data.findings(),
    ({ url, cause, evidence, fix, isNew }): FindingRow => [
      url,
      cause,
      evidence,
      fix === fixes.get(cause) ? null : fix,
      isNew,
    ],
    selection.limits.findings,
  );
}
