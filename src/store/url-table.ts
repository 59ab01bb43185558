import { type Database, prepareRows, prepareWrite, rowsById, type Statement, type Write } from './database.ts';
import { PathIndex } from './path-index.ts';

/** Gives each path a small number, by which the other tables know it. It keeps that for as long as any row names it. */
export class UrlTable {
  readonly #db: Database;
  readonly #index = new PathIndex();
  readonly #insert: Write;
  readonly #select: Statement;
  /** The numbers of URLs that nothing names any more. Using them again keeps the link graph's arrays from growing over the years. */
  readonly #freeIds: number[] = [];
  #highestId = 0;

  constructor(db: Database) {
    this.#db = db;
    this.#insert = prepareWrite(db, 'INSERT INTO urls VALUES (?, ?)');
    this.#select = prepareRows(db, 'SELECT path FROM urls WHERE id = ?');
    for (const [id, path] of this.#rows()) {
      while (++this.#highestId < id) this.#freeIds.push(this.#highestId);
      this.#index.add(path, id);
    }
    this.#freeIds.reverse();
  }

  get highestId(): number {
    return this.#highestId;
  }

  /** The id of the path that starts at `start` in `text`, which is added if it is new. */
  idOf(text: string, start = 0): number {
    const known = this.#index.get(text, start);
    if (known !== 0) return known;
    const id = this.#freeIds.pop() ?? ++this.#highestId;
    const path = text.slice(start);
    this.#insert(id, path);
    this.#index.add(path, id);
    return id;
  }

  find(path: string): number | undefined {
    return this.#index.get(path) || undefined;
  }

  pathOf(id: number): string {
    return this.#select.get(id)?.[0] ?? '';
  }

  *paths(): Generator<string> {
    for (const [, path] of this.#rows()) yield path;
  }

  #rows(): Generator<[id: number, path: string]> {
    return rowsById(this.#db, 'SELECT id, path FROM urls', 'id');
  }
}
