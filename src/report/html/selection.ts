// Which pages the file embeds, when a browser could not stay responsive with them all.
import type { AuditData, AuditedPage } from '../../model/audit.ts';
import { cannotBeIndexed } from '../browser/verdicts.ts';

export const TABLE_LIMITS = { pages: 200_000, findings: 400_000 };

export interface Selection {
  /** A test that says whether a page is embedded. It must be given every page once, in order. */
  chooser(): (page: AuditedPage) => boolean;
  /** How many pages are embedded. */
  size: number;
  /** The pages, and the findings, that do not fit. */
  omitted: { pages: number; findings: number };
  limits: typeof TABLE_LIMITS;
}

/** Makes room for the pages with the worst findings, then for others that cannot be indexed, then for the rest. */
export function selectPages(data: AuditData, limits = TABLE_LIMITS): Selection {
  const { causes, counts } = data.summary;
  const total = counts.found + counts.variants;
  const size = Math.min(total, limits.pages);
  const findings = Math.max(0, causes.reduce((sum, { count }) => sum + count, 0) - limits.findings);
  const omitted = { pages: total - size, findings };
  if (omitted.pages === 0) return { chooser: () => () => true, size, omitted, limits };

  const withFindings = new Set<string>();
  for (const { url } of data.findings()) if (withFindings.add(url).size === limits.pages) break;
  function rankOf({ url, standing }: AuditedPage) {
    if (withFindings.has(url)) return 'withFindings';
    if (cannotBeIndexed(standing)) return 'closed';
    return standing === 'variant' ? 'variant' : 'other';
  }
  const sizes = { withFindings: 0, closed: 0, other: 0, variant: 0 };
  for (const page of data.pages()) sizes[rankOf(page)]++;
  function chooser(): (page: AuditedPage) => boolean {
    const spare = limits.pages - sizes.withFindings;
    const room = {
      withFindings: sizes.withFindings,
      closed: spare,
      other: spare - sizes.closed,
      variant: spare - sizes.closed - sizes.other,
    };
    return (page) => room[rankOf(page)]-- > 0;
  }
  return { chooser, size, omitted, limits };
}
