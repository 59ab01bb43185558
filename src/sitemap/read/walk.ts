// Walks sitemaps and the parts that their indexes name. Loops, nesting and the cap on files are handled only here.
import type { ByteSource } from '../../text/byte-stream.ts';
import type { SitemapEvent } from './events.ts';
import { scanSitemap } from './scan.ts';

export interface OpenedFile {
  /** Absent when the file is missing or could not be fetched. */
  bytes?: ByteSource;
  /** Another name of the same file, such as the URL that its redirects end at. */
  finalName?: string;
}

/** Where sitemap files are kept, such as on the web or in a folder. A file's name is its URL or its path. */
export interface FileSource<Opened extends OpenedFile = OpenedFile> {
  open(name: string): Opened | Promise<Opened>;
  /** The name of the file that an index means by `loc`, or undefined if there is none. */
  locate(loc: string, indexName: string): string | undefined;
}

export interface WalkLimits {
  /** How much of each file is read, once unpacked. Unlimited by default. */
  maxBytes?: number;
  /** How many indexes may lead to a file. Unlimited by default. */
  maxNesting?: number;
  maxFiles?: number;
}

/** The result of following one entry of an index. The entry causes a file to be read only if it is `queued`. */
export type FollowResult =
  { status: 'not-found' } | { status: 'queued' | 'loop' | 'repeat' | 'over-limit'; name: string };

export interface WalkedFile<Opened extends OpenedFile = OpenedFile> {
  name: string;
  /** The name of the index that led to it. */
  index?: string;
  opened: Opened;
  /** Scans the file and queues its parts, so read it to its end before asking for the next file. */
  events: AsyncIterable<SitemapEvent[]>;
  /** Queues one part. This is for a caller that reads `opened.bytes` itself, in place of `events`. */
  follow(loc: string): FollowResult;
}

/** An index and the 50,000 parts that the protocol lets it name. */
const MAX_FILES = 50_001;

/** Scans a file, follows its index entries, and adds a problem for each that loops or is over a limit. */
async function* scanAndFollow(
  bytes: ByteSource | undefined,
  maxBytes: number,
  follow: WalkedFile['follow'],
): AsyncGenerator<SitemapEvent[]> {
  if (!bytes) return;
  for await (const events of scanSitemap(bytes, maxBytes)) {
    const problems: SitemapEvent[] = [];
    for (const event of events) {
      if (event.kind !== 'sitemap') continue;
      const part = follow(event.loc);
      if (part.status !== 'loop' && part.status !== 'over-limit') continue;
      const code = part.status === 'loop' ? 'index-loop' : 'part-not-read';
      problems.push({ kind: 'problem', line: event.line, code, detail: part.name });
    }
    yield problems.length === 0 ? events : [...events, ...problems];
  }
}

/** Opens the files `names` and then their parts, each once and one at a time. */
export async function* walkSitemaps<Opened extends OpenedFile>(
  names: string[],
  source: FileSource<Opened>,
  { maxBytes = Number.POSITIVE_INFINITY, maxNesting = Number.POSITIVE_INFINITY, maxFiles = MAX_FILES }: WalkLimits = {},
): AsyncGenerator<WalkedFile<Opened>> {
  const files = new Map<string, { index?: string; nesting: number }>(names.map((name) => [name, { nesting: 0 }]));

  function isSelfOrAncestor(partName: string, name: string): boolean {
    for (let each: string | undefined = name; each !== undefined; each = files.get(each)?.index) {
      if (each === partName) return true;
    }
    return false;
  }

  // A Map's iterator also visits the entries that are added while it runs.
  for (const [name, { index, nesting }] of files) {
    const opened = await source.open(name);
    const finalName = opened.finalName ?? name;
    const follow = (loc: string): FollowResult => {
      const partName = source.locate(loc, finalName);
      if (partName === undefined) return { status: 'not-found' };
      if (partName === finalName || isSelfOrAncestor(partName, name)) return { status: 'loop', name: partName };
      if (files.has(partName)) return { status: 'repeat', name: partName };
      if (nesting >= maxNesting || files.size >= maxFiles) return { status: 'over-limit', name: partName };
      files.set(partName, { index: name, nesting: nesting + 1 });
      return { status: 'queued', name: partName };
    };
    yield { name, index, opened, events: scanAndFollow(opened.bytes, maxBytes, follow), follow };
  }
}
