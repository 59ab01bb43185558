import type { DateSource } from '../model/verdict.ts';
import { type Nullable, streamRows } from './database.ts';
import { CONTENT } from './packed-json.ts';
import type { SiteRecord } from './site-record.ts';

export type RecordedDate = [path: string, lastmod: Nullable<string>, source: Nullable<DateSource>];

/** The date of each page in the site's sitemap, as of the last accepted run. */
export const recordedDates = ({ db }: SiteRecord): Iterable<RecordedDate> =>
  streamRows<RecordedDate>(
    db,
    `SELECT path, content ->> ${CONTENT.lastmod}, content ->> ${CONTENT.dateSource}
      FROM verdicts JOIN urls USING (id) WHERE listed`,
  );
