// Joins the embedded rows into the audit that the script works on.
import type { CauseRow, PageRow, SiteRow } from './rows.ts';
import { allRows, rowAt } from './unpack.ts';

export interface PageFinding {
  path: string;
  cause: CauseRow;
  evidence: string;
  fix: string;
  isNew: boolean;
}

export interface Page extends PageRow {
  /** Its place among the embedded rows. */
  index: number;
  /** Most urgent first. */
  findings: PageFinding[];
  /** Google could index it at the last audit, and now cannot. */
  wasDropped: boolean;
}

export interface Audit {
  site: SiteRow;
  /** In the order of their URLs. */
  pages: Page[];
  pageAt: Map<string, Page>;
  causes: CauseRow[];
  /** All findings, including those that belong to no page, such as an error in a sitemap file. */
  findings: PageFinding[];
}

export async function loadAudit(): Promise<Audit> {
  const pages = (await allRows('pages')).map(
    (row, index): Page => Object.assign(row, { index, findings: [], wasDropped: false }),
  );
  const pageAt = new Map(pages.map((page) => [page.path, page]));
  const causes = await allRows('causes');
  const causeById = new Map(causes.map((cause) => [cause.id, cause]));
  const findings: PageFinding[] = [];
  for (const [path, causeId, evidence, fix, isNew] of await allRows('findings')) {
    const cause = causeById.get(causeId);
    if (!cause) continue;
    const finding = { path, cause, evidence, fix: fix ?? cause.fix, isNew };
    findings.push(finding);
    pageAt.get(path)?.findings.push(finding);
  }
  for (const [path] of await allRows('dropped')) {
    const page = pageAt.get(path);
    if (page) page.wasDropped = true;
  }
  return { site: await rowAt('site', 0), pages, pageAt, causes, findings };
}
