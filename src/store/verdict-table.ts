import type { Page } from '../model/page.ts';
import type { ContentHistory, Reason, Verdict } from '../model/verdict.ts';
import {
  type Database,
  parseStored,
  prepareRows,
  prepareWrite,
  rowsById,
  type Statement,
  streamRows,
  type Write,
} from './database.ts';

export type Change = 'added' | 'changed' | 'removed';

/** One URL with what today's crawl, the last accepted run and the published sitemap say of it. */
export interface Case {
  id: number;
  path: string;
  /** Absent when today's crawl never came across it. */
  page?: Page;
  past?: { listed: boolean; content?: ContentHistory; missedRuns: number };
  published?: { lastmod?: string };
}

export interface Ruling {
  id: number;
  verdict?: Verdict;
  depth?: number;
  parent?: number;
  inbound: number;
  content?: ContentHistory;
  /** How many accepted runs in a row have not come across it. */
  missedRuns: number;
  change?: Change;
  /** The date to write. */
  lastmod?: string;
}

export interface ListedPage {
  id: number;
  path: string;
  depth?: number;
  inbound: number;
  lastmod?: string;
  content?: ContentHistory;
}

export interface ChangedPage {
  path: string;
  reason?: Reason;
  evidence?: string;
}

type Nullable<Value> = Value | null;
type CaseRow = [
  number,
  string,
  Nullable<string>,
  Nullable<number>,
  Nullable<string>,
  number,
  Nullable<number>,
  Nullable<string>,
];

type ListedRow = [number, string, Nullable<number>, number, Nullable<string>, Nullable<string>];

const SELECT_CASES = `
  SELECT u.id, u.path, coalesce(v.page, p.page), iif(h.id IS NULL, NULL, h.reason IS NULL), h.content, h.missed_runs, s.id, s.lastmod
  FROM urls u LEFT JOIN visits v ON v.id = u.id LEFT JOIN pages p ON p.id = v.id AND v.reuses
    LEFT JOIN history h ON h.id = u.id LEFT JOIN published s ON s.id = u.id
  WHERE coalesce(v.id, h.id, s.id) IS NOT NULL`;

/** This run's verdicts, and the history that they are drawn from. */
export class VerdictTable {
  readonly #db: Database;
  readonly #put: Write;
  readonly #publish: Write;
  readonly #content: Statement;
  readonly #isListed: Statement;

  constructor(db: Database) {
    this.#db = db;
    this.#put = prepareWrite(db, 'INSERT INTO verdicts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
    this.#publish = prepareWrite(db, 'INSERT OR REPLACE INTO published VALUES (?, ?)');
    this.#isListed = prepareRows(db, 'SELECT 1 FROM verdicts WHERE id = ? AND reason IS NULL');
    this.#content = prepareRows(db, 'SELECT content FROM history WHERE id = ?');
  }

  contentHistoryOf(id: number): ContentHistory | undefined {
    return parseStored<ContentHistory>(this.#content.get(id)?.[0] as string | undefined);
  }

  /** Notes an entry of the sitemap that is being replaced. */
  notePublished(id: number, lastmod: string | undefined): void {
    this.#publish(id, lastmod ?? null);
  }

  /** Takes the URLs that the last accepted run listed for the entries of the sitemap that is being replaced. */
  publishHistory(): void {
    this.#db.exec('INSERT INTO published SELECT id, NULL FROM history WHERE reason IS NULL');
  }

  *cases(): Generator<Case> {
    for (const [id, path, page, listed, content, missedRuns, publishedId, lastmod] of rowsById<CaseRow>(
      this.#db,
      SELECT_CASES,
      'u.id',
    )) {
      yield {
        id,
        path,
        page: parseStored<Page>(page),
        past:
          listed === null
            ? undefined
            : { listed: listed === 1, content: parseStored<ContentHistory>(content), missedRuns },
        published: publishedId === null ? undefined : { lastmod: lastmod ?? undefined },
      };
    }
  }

  put({ id, verdict, depth, parent, inbound, content, missedRuns, change, lastmod }: Ruling): void {
    const [reason, evidence] = [verdict?.reason ?? null, verdict?.evidence ?? null];
    const json = content ? JSON.stringify(content) : null;
    this.#put(
      id,
      reason,
      evidence,
      depth ?? null,
      parent ?? null,
      inbound,
      json,
      missedRuns,
      change ?? null,
      lastmod ?? null,
    );
  }

  isListed(id: number): boolean {
    return this.#isListed.get(id) !== undefined;
  }

  verdictOf(id: number): Verdict | undefined {
    return this.#db.prepare('SELECT reason, evidence FROM verdicts WHERE id = ? AND reason IS NOT NULL').get(id);
  }

  /** The listed pages in the sitemap's order. Their history comes only on request, since it is slow to carry. */
  *listed(withContent: boolean): Generator<ListedPage> {
    const sql = `SELECT id, path, depth, inbound, lastmod, ${withContent ? 'content' : 'NULL'}
      FROM verdicts JOIN urls USING (id) WHERE reason IS NULL ORDER BY path`;
    for (const [id, path, depth, inbound, lastmod, content] of streamRows<ListedRow>(this.#db, sql)) {
      yield {
        id,
        path,
        depth: depth ?? undefined,
        inbound,
        lastmod: lastmod ?? undefined,
        content: parseStored<ContentHistory>(content),
      };
    }
  }

  changed(change: Change, limit: number): ChangedPage[] {
    const sql =
      'SELECT path, reason, evidence FROM verdicts JOIN urls USING (id) WHERE change = ? ORDER BY path LIMIT ?';
    const rows = prepareRows(this.#db, sql).all(change, limit);
    return rows.map(([path, reason, evidence]) => ({
      path,
      reason: reason ?? undefined,
      evidence: evidence ?? undefined,
    }));
  }

  /** The largest set of once different, listed pages that now have one same content. */
  largestMerger(): { count: number; path: string } | undefined {
    return this.#db
      .prepare(
        `SELECT count(DISTINCT h.content ->> '$.fingerprint') AS count, min(path) AS path
        FROM verdicts v JOIN history h USING (id) JOIN urls USING (id) WHERE v.change = 'changed'
        GROUP BY v.content ->> '$.fingerprint' ORDER BY count DESC LIMIT 1`,
      )
      .get();
  }
}
