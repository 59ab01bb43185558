import type { SourcedDate } from '../model/content-history.ts';
import { type Nullable, streamRows } from './database.ts';
import { unpackContent } from './packed-json.ts';
import type { SiteRecord } from './site-record.ts';

/** The date of each page in the site's sitemap, as of the last accepted run. */
export function* recordedDates({ db }: SiteRecord): Generator<[path: string, date: Partial<SourcedDate>]> {
  const sql = 'SELECT path, content FROM verdicts JOIN urls USING (id) WHERE listed';
  for (const [path, content] of streamRows<[string, Nullable<string>]>(db, sql))
    yield [path, unpackContent(content) ?? {}];
}
