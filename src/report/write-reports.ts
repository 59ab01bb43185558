import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { AuditData } from '../model/audit.ts';
import { requireInputsKept } from '../sitemap/write/inputs.ts';
import { cannotWrite, replaceFile } from '../sitemap/write/staging.ts';
import { joined } from './batches.ts';
import { FINDING_COLUMNS, findingsCsv, hasColumns, LINK_COLUMNS, linksCsv, PAGE_COLUMNS, pagesCsv } from './csv.ts';
import { auditHtml, isAuditHtml } from './html/document.ts';
import { auditJson, isAuditJson } from './json.ts';
import { requireOurs } from './own-files.ts';

const REPORTS = {
  'audit.html': { render: auditHtml, isOurs: isAuditHtml },
  'audit.json': { render: auditJson, isOurs: isAuditJson },
  'pages.csv': { render: pagesCsv, isOurs: hasColumns(PAGE_COLUMNS) },
  'findings.csv': { render: findingsCsv, isOurs: hasColumns(FINDING_COLUMNS) },
  'links.csv': { render: linksCsv, isOurs: hasColumns(LINK_COLUMNS) },
};

/** Throws if the reports would replace a file of the user's, or one that the audit reads. `flag` is what named `out`. */
export function checkReportFolder(
  out: string,
  { baseline, gsc, accessLog }: { baseline?: string; gsc: readonly string[]; accessLog: readonly string[] },
  flag: string,
): void {
  const paths = Object.keys(REPORTS).map((name) => join(out, name));
  requireInputsKept(paths, [baseline ?? [], gsc, accessLog].flat(), flag);
  for (const [name, { isOurs }] of Object.entries(REPORTS)) requireOurs(join(out, name), isOurs, flag);
}

/** Writes the reports into the folder `out`, and returns their paths. */
export async function writeReports(data: AuditData, out: string): Promise<string[]> {
  const paths: string[] = [];
  for (const [name, { render }] of Object.entries(REPORTS)) {
    const path = join(out, name);
    try {
      mkdirSync(out, { recursive: true });
      await replaceFile(path, joined(render(data)));
    } catch (error) {
      // The rows are read while the file is written, and an error in reading them must not be blamed on the folder.
      const isFileError = error instanceof Error && 'syscall' in error;
      throw isFileError ? cannotWrite(path, error, '--out') : error;
    }
    paths.push(path);
  }
  return paths;
}
