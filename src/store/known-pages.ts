// What each page was in the last accepted run, against which a suspect answer is judged.

import { blocksFromBytes, NO_BLOCKS } from '../model/blocks.ts';
import type { KnownPage } from '../model/facts.ts';
import { cachedRows, type Database, type Nullable } from './database.ts';
import { unpackContent, unpackPage } from './packed-json.ts';

type Row = [
  listed: number,
  title: Nullable<string>,
  blocks: Nullable<Uint8Array>,
  content: Nullable<string>,
  page: Nullable<string>,
  linkBytes: Nullable<number>,
];

const SELECT =
  'SELECT listed, title, blocks, content, page, length(links) FROM verdicts LEFT JOIN pages USING (id) WHERE id = ?';

export function knownPageOf(db: Database, id: number | undefined): KnownPage | undefined {
  const row: Row | undefined = id === undefined ? undefined : cachedRows(db, SELECT).get(id);
  if (!row) return undefined;
  const [listed, title, blocks, content, packed, linkBytes] = row;
  const page = unpackPage(packed);
  return {
    listed: listed === 1,
    title: title ?? undefined,
    blocks: blocks ? blocksFromBytes(blocks) : NO_BLOCKS,
    content: unpackContent(content),
    hasLinks: Boolean(linkBytes),
    document: page?.kind === 'document' ? page : undefined,
  };
}
