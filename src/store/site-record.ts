// Reads one URL's past from a state file, without taking the site's lock.
import type { ContentHistory, Reason } from '../model/verdict.ts';
import { type Database, firstValue, isDamage, openForReading, parseStored } from './database.ts';
import { MIGRATIONS } from './schema.ts';
import type { Meta } from './store.ts';

export interface UrlPast {
  /** When the last accepted run ended. */
  atMs: number;
  /** The path at which that run started. */
  seed: string;
  /** That run followed every link that it found. */
  sawAllLinks: boolean;
  /** Absent when that run did not know the URL. */
  entry?: { reason?: Reason; evidence?: string; depth?: number; content?: ContentHistory };
  /** The paths from the seed to it, when links lead there. */
  way: string[];
}

const SELECT_WAY = `
  WITH RECURSIVE way (id, parent, step) AS (
    SELECT id, parent, 0 FROM history WHERE id = ?
    UNION ALL SELECT h.id, h.parent, step + 1 FROM history h JOIN way ON h.id = way.parent WHERE step < 20000
  ) SELECT path FROM way JOIN urls USING (id) ORDER BY step DESC`;

function readFrom(db: Database, path: string): UrlPast | undefined {
  const accepted = parseStored<Meta['accepted']>(
    firstValue<string>(db, "SELECT value FROM meta WHERE key = 'accepted'"),
  );
  if (!accepted) return undefined;
  const hidesLinks =
    "SELECT EXISTS (SELECT 1 FROM history WHERE reason IN ('not-checked', 'excluded') AND evidence NOT LIKE 'matches --unlisted %')";
  const seed = firstValue<string>(
    db,
    'SELECT path FROM history JOIN urls USING (id) WHERE depth = 0 AND parent IS NULL',
  );
  const past = { atMs: accepted.atMs, seed: seed ?? '/', sawAllLinks: firstValue(db, hidesLinks) === 0, way: [] };
  const row = db
    .prepare('SELECT id, reason, evidence, depth, parent, content FROM history JOIN urls USING (id) WHERE path = ?')
    .get(path);
  if (!row) return past;
  const [reason, evidence, depth] = [row.reason ?? undefined, row.evidence ?? undefined, row.depth ?? undefined];
  const way =
    depth === undefined && row.parent === null
      ? []
      : db
          .prepare(SELECT_WAY)
          .all(row.id)
          .map((step) => step.path);
  return {
    ...past,
    entry: { reason, evidence, depth, content: parseStored<ContentHistory>(row.content as string | null) },
    way,
  };
}

/** Gives undefined when the file is missing or damaged, or holds no accepted run. */
export function readUrlPast(file: string, path: string): UrlPast | undefined {
  let db: Database | undefined;
  try {
    db = openForReading(file, MIGRATIONS);
    return db && readFrom(db, path);
  } catch (error) {
    if (isDamage(error)) return undefined;
    throw error;
  } finally {
    db?.close();
  }
}
