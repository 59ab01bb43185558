import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { AuditData } from '../model/audit.ts';
import { cannotWrite, replaceFile } from '../sitemap/write/staging.ts';
import { batches } from './batches.ts';
import { findingsCsv, linksCsv, pagesCsv } from './csv.ts';
import { auditHtml } from './html/document.ts';
import { auditJson } from './json.ts';

const REPORTS = {
  'audit.html': auditHtml,
  'audit.json': auditJson,
  'pages.csv': pagesCsv,
  'findings.csv': findingsCsv,
  'links.csv': linksCsv,
};

const WRITE_CHARS = 64 * 1024;

function* joined(pieces: Iterable<string>): Iterable<string> {
  for (const batch of batches(pieces, WRITE_CHARS)) yield batch.join('');
}

/** Writes the reports into the folder `out`, and returns their paths. */
export async function writeReports(data: AuditData, out: string): Promise<string[]> {
  const paths: string[] = [];
  for (const [name, render] of Object.entries(REPORTS)) {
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
