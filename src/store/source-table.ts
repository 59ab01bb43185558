import { DAY_MS } from '../model/limits.ts';
import type { Source } from '../model/sources.ts';
import { type Database, prepareRows, prepareWrite, rowsById, type Statement, type Write } from './database.ts';

/** A page that a broken deploy takes away has no link to bring it back, so it is still asked for this long. */
const MAX_IDLE_MS = 30 * DAY_MS;

const SELECT_KEEPS_LISTED = `
  SELECT 1 FROM new_verdicts v LEFT JOIN new_verdicts parent ON parent.id = v.parent
  WHERE v.id = ? AND EXISTS (
    SELECT 1 FROM new_sources s WHERE s.id = v.id OR (s.id = parent.id AND NOT parent.listed)
  )`;

/** The URLs that earlier runs found named, with the source as it stands if nothing names them again. */
export function* rememberedSources(db: Database): Generator<[id: number, path: string, source: Source]> {
  const select = `SELECT s.id, u.path, iif(s.source = 'sitemap', 'earlier-sitemap', s.source)
    FROM sources s JOIN urls u ON u.id = s.id`;
  yield* rowsById<[number, string, Source]>(db, select, 's.id');
}

/** Where the site names each URL, besides in links. */
export class SourceTable {
  readonly #db: Database;
  readonly #add: Write;
  readonly #select: Statement;
  readonly #keepsListed: Statement;

  constructor(db: Database) {
    this.#db = db;
    this.#add = prepareWrite(
      db,
      `INSERT INTO new_sources VALUES (?, ?)
        ON CONFLICT DO UPDATE SET source = excluded.source WHERE excluded.source = 'sitemap'`,
    );
    this.#select = prepareRows(db, 'SELECT source FROM new_sources WHERE id = ?');
    this.#keepsListed = prepareRows(db, SELECT_KEEPS_LISTED);
  }

  /** The first source stands, unless a published sitemap has the URL too. */
  add(id: number, source: Source): void {
    this.#add(id, source);
  }

  sourceOf(id: number): Source | undefined {
    return this.#select.get(id)?.[0];
  }

  /** Whether a source names the page, or an unlisted URL that leads to it, such as a redirect. Ask after the verdicts. */
  keepsListed(id: number): boolean {
    return this.#keepsListed.get(id) !== undefined;
  }

  /** Call it once the run's verdicts are the stored ones. A URL is idle while it is not listed and leads to no other. */
  replaceStored(nowMs: number): void {
    this.#db.exec(`
      INSERT INTO sources (id, source) SELECT id, source FROM new_sources WHERE true
        ON CONFLICT DO UPDATE SET source = excluded.source WHERE source != excluded.source`);
    const isOfUse = `EXISTS (SELECT 1 FROM verdicts v WHERE v.id = sources.id AND v.listed)
      OR id IN (SELECT parent FROM verdicts WHERE depth IS NULL AND parent IS NOT NULL)`;
    this.#db
      .prepare(`UPDATE sources SET idle_since_ms = iif(idle_since_ms IS NULL, ?, NULL)
        WHERE (idle_since_ms IS NULL) != (${isOfUse})`)
      .run(nowMs);
    this.#db
      .prepare('DELETE FROM sources WHERE idle_since_ms < ? OR id NOT IN (SELECT id FROM verdicts)')
      .run(nowMs - MAX_IDLE_MS);
  }
}
