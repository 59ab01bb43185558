// Reads the entries of a sitemap from a file, a URL or bytes, following an index to its parts.
import { createReadStream } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withConnection } from '../../fetch/connection.ts';
import { planRequests } from '../../fetch/request-plan.ts';
import { type Context, interruptible } from '../../model/context.ts';
import type { SitemapEntry } from '../../model/entry.ts';
import { codeOf, failure, fileFault, usageError } from '../../model/errors.ts';
import { MAX_SITEMAP_BYTES } from '../../model/limits.ts';
import { describeFault } from '../../model/page.ts';
import type { RequestSettings } from '../../settings/options.ts';
import type { ByteSource } from '../../text/byte-stream.ts';
import { toSitemapDate } from '../../text/dates.ts';
import { normaliseUrl, parseHttpUrl } from '../../url/normalise.ts';
import { parseSeed } from '../../url/seed.ts';
import { fileNameOf } from '../names.ts';
import { SitemapChecker } from '../validate/checker.ts';
import { entryOf } from './entry.ts';
import type { SitemapProblem } from './events.ts';
import { scanSitemap } from './scan.ts';

/** A path, an http(s) or file URL, or the content as bytes or a stream of them. */
export type SitemapSource = string | URL | Uint8Array | AsyncIterable<Uint8Array>;

/** Where one kind of source keeps its files. */
interface Shelf {
  first: string;
  open(name: string): ByteSource | Promise<ByteSource>;
  /** The name of the file that an index's `loc` stands for. */
  partName(loc: string): string;
  maxBytes: number;
}

const MAX_FILES = 50_001;

function webShelf(address: string, settings: RequestSettings, context: Context): Shelf {
  const url = parseSeed(address);
  const plan = planRequests(settings, context.env, url);
  return {
    first: normaliseUrl(url),
    maxBytes: MAX_SITEMAP_BYTES,
    partName(loc) {
      const part = parseHttpUrl(loc, url.origin);
      if (!part) throw usageError(`The index names "${loc.slice(0, 100)}", which is not an http(s) URL.`);
      return normaliseUrl(part);
    },
    async open(name) {
      const fetchFile = () =>
        withConnection(url.origin, plan, context.signal, ({ download }) => download(name, MAX_SITEMAP_BYTES + 1));
      const result = await interruptible(context, fetchFile);
      if (result.kind === 'file') return [result.reply.body];
      throw failure(
        `Cannot fetch ${name}: ${result.kind === 'endless-redirect' ? 'its redirects lead nowhere' : describeFault(result)}.`,
      );
    },
  };
}

function shelfOf(source: SitemapSource, settings: RequestSettings, context: Context): Shelf {
  const maxBytes = Number.POSITIVE_INFINITY;
  if (typeof source !== 'string' && !(source instanceof URL)) {
    const partName = (): never => {
      throw usageError('This sitemap is an index. Pass its path or URL, so that its parts can be found.');
    };
    return { first: 'The sitemap', open: () => (source instanceof Uint8Array ? [source] : source), partName, maxBytes };
  }
  if (/^https?:\/\//i.test(String(source))) return webShelf(String(source), settings, context);
  const first = source instanceof URL ? fileURLToPath(source) : source;
  return {
    first,
    open: (name) => createReadStream(name),
    partName: (loc) => join(dirname(first), fileNameOf(loc)),
    maxBytes,
  };
}

function refusal(name: string, problem: SitemapProblem): Error {
  const checker = new SitemapChecker();
  checker.take([problem]);
  const [{ message = problem.code, fix = '' } = {}] = checker.finish().problems;
  return usageError(`${name}, line ${problem.line}: ${message.replace(/\.$/, '')}. ${fix}`);
}

/** Throws at a fault that may cost entries, so that a damaged file never passes for a short one. */
export async function* readEntries(
  source: SitemapSource,
  settings: RequestSettings,
  context: Context,
): AsyncGenerator<SitemapEntry> {
  const shelf = shelfOf(source, settings, context);
  // A Set's iterator also visits what is added on the way.
  const names = new Set([shelf.first]);
  for (const name of names) {
    try {
      for await (const events of scanSitemap(await shelf.open(name), shelf.maxBytes)) {
        await interruptible(context, async () => {});
        for (const event of events) {
          if (event.kind === 'problem' && (event.fatal || event.code === 'malformed-xml')) throw refusal(name, event);
          if (event.kind === 'sitemap' && names.add(shelf.partName(event.loc)).size > MAX_FILES)
            throw usageError(`${shelf.first} leads to more files than an index may name.`);
          if (event.kind !== 'page' || !parseHttpUrl(event.loc)) continue;
          const entry = entryOf(event);
          yield entry.lastmod === undefined
            ? entry
            : { ...entry, lastmod: toSitemapDate(entry.lastmod) ?? entry.lastmod };
        }
      }
    } catch (error) {
      throw /^E[A-Z]+$/.test(codeOf(error)) ? usageError(`Cannot read ${name}: ${fileFault(error)}.`) : error;
    }
  }
}
