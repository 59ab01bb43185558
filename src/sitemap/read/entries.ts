// Reads the entries of a sitemap from a file, a URL or bytes, following an index to its parts.
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withConnection } from '../../fetch/connection.ts';
import { planRequests } from '../../fetch/request-plan.ts';
import { describeFailure } from '../../model/answers.ts';
import { type Context, interruptible } from '../../model/context.ts';
import type { SitemapEntry } from '../../model/entry.ts';
import { codeOf, describeFileError, failure, usageError } from '../../model/errors.ts';
import { MAX_SITEMAP_BYTES } from '../../model/limits.ts';
import type { RequestSettings } from '../../settings/options.ts';
import { toSitemapDate } from '../../text/dates.ts';
import { normaliseUrl, parseHttpUrl } from '../../url/normalise.ts';
import { parseSeed } from '../../url/seed.ts';
import { SitemapChecker } from '../validate/checker.ts';
import { entryOf } from './entry.ts';
import type { SitemapProblem } from './events.ts';
import { folderSource } from './folder.ts';
import { type FileSource, walkSitemaps } from './walk.ts';

/** A path, an http(s) or file URL, or the content as bytes or a stream of them. */
export type SitemapSource = string | URL | Uint8Array | AsyncIterable<Uint8Array>;

/** The first file to read, and where it and its parts are kept. */
interface StartingPoint {
  name: string;
  files: FileSource;
  maxBytes?: number;
}

function webSource(url: URL, settings: RequestSettings, context: Context): FileSource {
  const plan = planRequests(settings, context.env, url);
  return {
    async open(name) {
      const fetchFile = () =>
        withConnection(url.origin, plan, context.signal, ({ download }) => download(name, MAX_SITEMAP_BYTES + 1));
      const result = await interruptible(context, fetchFile);
      if (result.kind === 'file') return { bytes: [result.reply.body] };
      const cause = result.kind === 'endless-redirect' ? 'its redirects lead nowhere' : describeFailure(result);
      throw failure(`Cannot fetch ${name}: ${cause}.`);
    },
    locate(loc) {
      const part = parseHttpUrl(loc, url.origin);
      if (!part) throw usageError(`The index names "${loc.slice(0, 100)}", which is not an http(s) URL.`);
      return normaliseUrl(part);
    },
  };
}

const bytesSource = (content: Uint8Array | AsyncIterable<Uint8Array>): FileSource => ({
  open: () => ({ bytes: content instanceof Uint8Array ? [content] : content }),
  locate() {
    throw usageError('This sitemap is an index. Pass its path or URL, so that its parts can be found.');
  },
});

function startingPointOf(source: SitemapSource, settings: RequestSettings, context: Context): StartingPoint {
  if (typeof source !== 'string' && !(source instanceof URL))
    return { name: 'The sitemap', files: bytesSource(source) };
  if (/^https?:\/\//i.test(String(source))) {
    const url = parseSeed(String(source));
    return { name: normaliseUrl(url), files: webSource(url, settings, context), maxBytes: MAX_SITEMAP_BYTES };
  }
  const path = source instanceof URL ? fileURLToPath(source) : source;
  return { name: path, files: folderSource(dirname(path)) };
}

function errorFor(name: string, problem: SitemapProblem): Error {
  const checker = new SitemapChecker();
  checker.take([problem]);
  const [{ message = problem.code, fix = '' } = {}] = checker.finish().problems;
  return usageError(`${name}, line ${problem.line}: ${message.replace(/\.$/, '')}. ${fix}`);
}

/** Throws at any problem that may lose entries, so that a damaged file is never mistaken for a short one. */
export async function* readEntries(
  source: SitemapSource,
  settings: RequestSettings,
  context: Context,
): AsyncGenerator<SitemapEntry> {
  const start = startingPointOf(source, settings, context);
  for await (const { name, events: batches } of walkSitemaps([start.name], start.files, { maxBytes: start.maxBytes })) {
    try {
      for await (const events of batches) {
        await interruptible(context, async () => {});
        for (const event of events) {
          if (event.kind === 'problem' && (event.fatal || event.code === 'malformed-xml')) throw errorFor(name, event);
          if (event.kind === 'problem' && event.code === 'part-not-read')
            throw usageError(`${start.name} leads to more files than an index may name.`);
          if (event.kind !== 'page' || !parseHttpUrl(event.loc)) continue;
          const entry = entryOf(event);
          yield entry.lastmod === undefined
            ? entry
            : { ...entry, lastmod: toSitemapDate(entry.lastmod) ?? entry.lastmod };
        }
      }
    } catch (error) {
      throw /^E[A-Z]+$/.test(codeOf(error)) ? usageError(`Cannot read ${name}: ${describeFileError(error)}.`) : error;
    }
  }
}
