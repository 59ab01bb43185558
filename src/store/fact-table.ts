// The stored facts, as the verdict pass reads them.
import type { PageFacts, PreviousVerdict, UrlFacts } from '../model/facts.ts';
import type { DocumentPage, Page } from '../model/page.ts';
import type { ContentHistory } from '../model/verdict.ts';
import {
  type Database,
  type Nullable,
  parseStored,
  prepareRows,
  prepareWrite,
  rowsById,
  type Statement,
  streamRows,
  type Write,
} from './database.ts';
import { targetOf } from './packed-links.ts';
import type { UrlTable } from './url-table.ts';
import type { VisitTable } from './visit-table.ts';

type Row = [
  id: number,
  path: string,
  page: Nullable<string>,
  listed: Nullable<number>,
  title: Nullable<string>,
  content: Nullable<string>,
  missedRuns: number,
  oldEntryId: Nullable<number>,
  oldLastmod: Nullable<string>,
];

const SELECT_FACTS = `
  SELECT u.id, u.path, coalesce(v.page, p.page), r.listed, r.title, r.content, r.missed_runs, o.id, o.lastmod
  FROM urls u LEFT JOIN visits v ON v.id = u.id LEFT JOIN pages p ON p.id = v.id AND v.reuses
    LEFT JOIN verdicts r ON r.id = u.id LEFT JOIN old_entries o ON o.id = u.id
  WHERE coalesce(v.id, r.id, o.id) IS NOT NULL`;

function factsOfRow([id, path, page, listed, title, content, missedRuns, oldEntryId, oldLastmod]: Row): UrlFacts {
  let previous: PreviousVerdict | undefined;
  if (listed !== null) {
    previous = {
      listed: listed === 1,
      title: title ?? undefined,
      content: parseStored<ContentHistory>(content),
      missedRuns,
    };
  }
  const oldEntry = oldEntryId === null ? undefined : { lastmod: oldLastmod ?? undefined };
  return { id, path, page: parseStored<Page>(page), previous, oldEntry };
}

export class FactTable implements PageFacts {
  hasOldEntries = false;
  readonly #db: Database;
  readonly #urls: UrlTable;
  readonly #visits: VisitTable;
  readonly #selectOne: Statement;
  readonly #addOldEntry: Write;

  constructor(db: Database, urls: UrlTable, visits: VisitTable) {
    this.#db = db;
    this.#urls = urls;
    this.#visits = visits;
    this.#selectOne = prepareRows(db, `${SELECT_FACTS} AND u.id = ?`);
    this.#addOldEntry = prepareWrite(db, 'INSERT OR REPLACE INTO old_entries VALUES (?, ?)');
  }

  /** Notes an entry of the sitemap that is being replaced. */
  addOldEntry(path: string, lastmod: string | undefined): void {
    this.hasOldEntries = true;
    this.#addOldEntry(this.#urls.idOf(path), lastmod ?? null);
  }

  *all(): Generator<UrlFacts> {
    for (const row of rowsById<Row>(this.#db, SELECT_FACTS, 'u.id')) yield factsOfRow(row);
  }

  factsOf(id: number): UrlFacts | undefined {
    const row: Row | undefined = this.#selectOne.get(id);
    return row && factsOfRow(row);
  }

  idOf(path: string): number | undefined {
    return this.#urls.find(path);
  }

  pathOf(id: number): string {
    return this.#urls.pathOf(id);
  }

  pageOf(id: number): Page | undefined {
    return this.#visits.pageOf(id);
  }

  lastDocumentOf(id: number): DocumentPage | undefined {
    return this.#visits.documentOf(id);
  }

  previousLinksOf(id: number): Iterable<number> {
    return this.#visits.storedLinksOf(id).map(targetOf);
  }

  *groupsWithSame(what: 'body' | 'content'): Generator<number[]> {
    const key = what === 'body' ? 'body_hash' : "page ->> 'fingerprint'";
    const sql = `SELECT json_group_array(id) FROM today WHERE ${key} IS NOT NULL GROUP BY ${key} HAVING count(*) > 1`;
    for (const [ids] of streamRows<[string]>(this.#db, sql)) yield JSON.parse(ids);
  }
}
