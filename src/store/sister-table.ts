import type { Page } from '../model/page.ts';
import { type Database, parseStored, prepareRows, rowsById, type Statement } from './database.ts';
import { PAGE_FLAG, unpackPage } from './packed-json.ts';

/** The pages on the owner's other hosts that this site's hreflang links and canonicals name. */
export class SisterTable {
  readonly #db: Database;
  readonly #put: Statement;
  readonly #select: Statement;

  constructor(db: Database) {
    this.#db = db;
    db.exec('CREATE TEMP TABLE sister_pages (url TEXT PRIMARY KEY, page TEXT NOT NULL)');
    this.#put = db.prepare('INSERT OR REPLACE INTO sister_pages VALUES (?, ?)');
    this.#select = prepareRows(db, 'SELECT page FROM sister_pages WHERE url = ?');
  }

  /** This site's pages that name a URL on another. */
  *pagesThatNameOthers(): Generator<Page> {
    const select = `SELECT id, page FROM current_run WHERE flags & ${PAGE_FLAG.namesOtherSite}`;
    for (const [, page] of rowsById<[number, string]>(this.#db, select, 'id')) yield unpackPage(page);
  }

  put(url: string, page: Page): void {
    this.#put.run(url, JSON.stringify(page));
  }

  pageAt(url: string): Page | undefined {
    return parseStored<Page>(this.#select.get(url)?.[0] as string | undefined);
  }
}
