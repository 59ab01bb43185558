// What the site's crawls have recorded, for an audit that has a state file of its own. It only reads.

import { join } from 'node:path';
import type { KnownPage } from '../model/facts.ts';
import type { Source } from '../model/sources.ts';
import type { AuditTables } from '../store/audit-tables.ts';
import { OpenRecord } from '../store/open-record.ts';
import { recordedDates } from '../store/recorded-dates.ts';
import { rememberedSources } from '../store/source-table.ts';
import { SITEMAP_STATE } from '../store/state-files.ts';
import type { UrlTable } from '../store/url-table.ts';

export class SiteHistory {
  readonly #record: OpenRecord;

  constructor(folder: string) {
    this.#record = new OpenRecord(join(folder, SITEMAP_STATE));
  }

  readonly knownPageAt = (path: string): KnownPage | undefined =>
    this.#record.read((record) => record.knownPageAt(path));

  /** The report shows the dates that are in the site's sitemap, where sitetrawl keeps one for `base`. */
  copyDates(base: string, urls: UrlTable, tables: AuditTables): void {
    this.#record.read((record) => {
      if (record.lastAccepted()?.base !== base) return;
      for (const [path, date] of recordedDates(record)) {
        const id = urls.find(path);
        if (id !== undefined) tables.addRecordedDate(id, date);
      }
    });
  }

  /** Passes on each URL that the site's crawls keep without a link, so that the audit judges the same pages. */
  forEachSource(base: string, take: (path: string, source: Source) => void): void {
    this.#record.read((record) => {
      if (record.lastAccepted()?.base !== base) return;
      for (const [, path, source] of rememberedSources(record.db)) take(path, source);
    });
  }

  close(): void {
    this.#record.close();
  }
}
