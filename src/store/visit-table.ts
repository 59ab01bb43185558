import { isUnchecked } from '../model/answers.ts';
import type { DocumentPage, Page } from '../model/page.ts';
import type { Visit } from '../model/visit.ts';
import {
  type Database,
  firstValue,
  prepareRows,
  prepareWrite,
  rowsById,
  type Statement,
  streamRows,
  type Write,
} from './database.ts';
import { CONTENT, PAGE, packPage, unpackPage } from './packed-json.ts';
import { linksFromBlob, linksToBlob, type PackedLinks } from './packed-links.ts';

export interface VisitedPage {
  id: number;
  path: string;
  page: Page;
}

const SELECT_TODAY = 'SELECT t.id, u.path, t.page FROM today t JOIN urls u ON u.id = t.id';

/** What this run has learned about each URL. */
export class VisitTable {
  readonly #db: Database;
  readonly #put: Write;
  readonly #reuse: Write;
  readonly #keepUnasked: Write;
  readonly #remove: Statement;
  readonly #page: Statement;
  readonly #document: Statement;
  readonly #links: Statement;
  readonly #storedLinks: Statement;

  constructor(db: Database) {
    this.#db = db;
    this.#put = prepareWrite(db, 'INSERT OR REPLACE INTO visits VALUES (?, ?, 0, ?, ?, ?, ?)');
    this.#reuse = prepareWrite(
      db,
      "INSERT OR REPLACE INTO visits VALUES (?1, iif(?2 IS NULL, 'unchanged', 'unchecked'), 1, ?2, NULL, NULL, NULL)",
    );
    this.#keepUnasked = prepareWrite(db, "INSERT OR REPLACE INTO visits (id, kind, reuses) VALUES (?, 'not-due', 1)");
    this.#remove = db.prepare('DELETE FROM visits WHERE id = ?');
    this.#page = prepareRows(db, 'SELECT page FROM today WHERE id = ?');
    this.#document = prepareRows(
      db,
      'SELECT iif(v.reuses, p.page, v.page) FROM visits v LEFT JOIN pages p USING (id) WHERE id = ?',
    );
    this.#links = prepareRows(db, 'SELECT links FROM today WHERE id = ?');
    this.#storedLinks = prepareRows(db, 'SELECT links FROM pages WHERE id = ?');
  }

  /** Records an answer. With `links`, the page is kept for later runs. */
  put(
    id: number,
    page: Page,
    links?: PackedLinks,
    { blocks, auditFacts }: Pick<Visit, 'blocks' | 'auditFacts'> = {},
  ): void {
    const kind = isUnchecked(page) ? 'unchecked' : page.kind;
    this.#put(
      id,
      kind,
      packPage(page),
      links ? linksToBlob(links) : null,
      blocks === undefined ? null : Buffer.from(blocks, 'base64'),
      auditFacts ? JSON.stringify(auditFacts) : null,
    );
  }

  /** Records that the stored links still stand: after a 304, or after a `fault` that says nothing of the page. */
  reuse(id: number, fault?: Page): void {
    this.#reuse(id, fault ? packPage(fault) : null);
  }

  /** Records that a page is not due, so that its stored facts and links stand. */
  keepUnasked(id: number): void {
    this.#keepUnasked(id);
  }

  remove(id: number): void {
    this.#remove.run(id);
  }

  pageOf(id: number): Page | undefined {
    return unpackPage(this.#page.get(id)?.[0] as string | undefined);
  }

  /** The page's latest document, which is the stored one when it gave no answer today. */
  documentOf(id: number): DocumentPage | undefined {
    const page = unpackPage(this.#document.get(id)?.[0] as string | undefined);
    return page?.kind === 'document' ? page : undefined;
  }

  linksOf(id: number): PackedLinks {
    return linksFromBlob(this.#links.get(id)?.[0]);
  }

  /** The links that the page had in the last accepted run. */
  storedLinksOf(id: number): PackedLinks {
    return linksFromBlob(this.#storedLinks.get(id)?.[0]);
  }

  /** Keeps the answers that a resumed run can rely on. The other URLs go through admission again. */
  keepAnswers(): void {
    this.#db.exec("DELETE FROM visits WHERE kind IN ('skipped', 'unchecked', 'not-due')");
  }

  /** Drops the rows for which `isWanted` is false. */
  keepOnly(isWanted: (id: number) => boolean): void {
    for (const [id] of rowsById<[number]>(this.#db, 'SELECT id FROM visits', 'id')) if (!isWanted(id)) this.remove(id);
  }

  clear(): void {
    this.#db.exec('DELETE FROM visits');
  }

  all(): Generator<VisitedPage> {
    return this.#pages(SELECT_TODAY);
  }

  *allLinks(): Generator<{ id: number; links: PackedLinks; isRedirect: boolean }> {
    const select = 'SELECT id, kind, links FROM today WHERE links IS NOT NULL';
    for (const [id, kind, links] of rowsById<[number, string, Uint8Array]>(this.#db, select, 'id')) {
      yield { id, links: linksFromBlob(links), isRedirect: kind === 'redirect' };
    }
  }

  skipped(): Generator<VisitedPage> {
    return this.#pages(`${SELECT_TODAY} WHERE t.kind = 'skipped'`);
  }

  unchecked(): Generator<VisitedPage> {
    return this.#pages(`${SELECT_TODAY} WHERE t.kind = 'unchecked'`);
  }

  /** The documents whose query has a parameter of this name. */
  *documentsWithParam(name: string): Generator<{ id: number; path: string }> {
    const sql = `SELECT id, path FROM today JOIN urls USING (id)
      WHERE (instr(path, '?' || ?1 || '=') OR instr(path, '&' || ?1 || '=')) AND page ->> ${PAGE.bodyHash} IS NOT NULL`;
    for (const [id, path] of streamRows<[number, string]>(this.#db, sql, name)) yield { id, path };
  }

  countNotDue(): number {
    return firstValue<number>(this.#db, "SELECT count(*) FROM visits WHERE kind = 'not-due'") ?? 0;
  }

  countNewDocuments(): number {
    const sql =
      "SELECT count(*) FROM visits v LEFT JOIN verdicts r USING (id) WHERE kind = 'document' AND r.blocks IS NULL";
    return firstValue<number>(this.#db, sql) ?? 0;
  }

  /** The pages that were not due, and that the site dates after they were last read. A day counts until its end. */
  notDueWithLaterClaim(): number[] {
    const date = "coalesce(claims ->> 'modified', claims ->> 'inSitemap', claims ->> 'published')";
    const sql = `SELECT id FROM date_claims JOIN visits USING (id) JOIN pages p USING (id) WHERE kind = 'not-due'
      AND (unixepoch(${date}) + iif(instr(${date}, 'T'), 1, 86400)) * 1000 > p.page ->> ${PAGE.fetchedAtMs}`;
    return prepareRows(this.#db, sql).all().flat();
  }

  /** Pages seen for the first time whose date is within seconds of the request. */
  recentlyDated(): Generator<VisitedPage> {
    return this.#pages(`${SELECT_TODAY} LEFT JOIN verdicts h ON h.id = t.id
      WHERE t.kind = 'document' AND instr(t.page, '"recent"') AND h.content ->> ${CONTENT.fingerprint} IS NULL
        AND (t.page ->> ${PAGE.headerDateTrust} = 'recent' OR instr(t.page, '"trust":"recent"'))`);
  }

  *#pages(select: string): Generator<VisitedPage> {
    for (const [id, path, page] of rowsById<[number, string, string]>(this.#db, select, 't.id')) {
      yield { id, path, page: unpackPage(page) };
    }
  }
}
