// The strict check of one sitemap file, wherever it comes from.
import type { Problem } from '../../model/problem.ts';
import { ProblemList } from '../../model/problem-list.ts';
import type { Robots } from '../../robots/rules.ts';
import { normaliseUrl, parseHttpUrl } from '../../url/normalise.ts';
import type { SitemapEvent } from '../read/events.ts';
import { type SitemapCheck, SitemapChecker } from './checker.ts';

export interface CheckedFile extends SitemapCheck {
  /** Its path or URL. */
  file: string;
  /** The index that names it. */
  index?: string;
}

export interface FileLocation {
  file: string;
  index?: string;
  /** Where it is served, if that is known. */
  url?: string;
  /** Whether the robots.txt of its first entry's origin names it. If so, the location rule does not apply. */
  isNamedInRobots(entryOrigin: string | undefined): Promise<boolean>;
}

export interface FileCheck {
  result: CheckedFile;
  /** The line of each part that an index names, by URL. */
  parts: Map<string, number>;
  /** What went wrong with those parts. */
  partProblems: ProblemList;
}

/** One more than an index may list. The checker reports the excess. */
const MAX_PARTS = 50_001;
/** After this many problems with no entry, checking starts without waiting for one. */
const MAX_BUFFERED_EVENTS = 1000;

export const namesAny = ({ sitemaps }: Robots, urls: (string | undefined)[]): boolean =>
  sitemaps.some((named) => urls.includes(normaliseUrl(new URL(named))));

export async function checkFile(batches: AsyncIterable<SitemapEvent[]>, location: FileLocation): Promise<FileCheck> {
  const { file, index, url } = location;
  const parts = new Map<string, number>();
  // The first entry decides which site's robots.txt applies, so the events before it are buffered.
  let buffered: SitemapEvent[] = [];
  let checker: SitemapChecker | undefined;
  const start = async (): Promise<SitemapChecker> => {
    const first = buffered.find((event) => 'loc' in event);
    const scopeLifted = url !== undefined && first && (await location.isNamedInRobots(parseHttpUrl(first.loc)?.origin));
    const started = new SitemapChecker({ url, scopeLifted, isIndexPart: index !== undefined, strict: true });
    started.take(buffered.splice(0));
    return started;
  };
  for await (const events of batches) {
    for (const event of events) {
      if (event.kind !== 'sitemap' || event.loc === '' || parts.size === MAX_PARTS) continue;
      const part = parseHttpUrl(event.loc, url);
      if (part && !parts.has(normaliseUrl(part))) parts.set(normaliseUrl(part), event.line);
    }
    if (checker) checker.take(events);
    else {
      buffered = buffered.concat(events);
      if (buffered.length > MAX_BUFFERED_EVENTS || events.some((event) => 'loc' in event)) checker = await start();
    }
  }
  checker ??= await start();
  return { result: { file, index, ...checker.finish() }, parts, partProblems: new ProblemList() };
}

const errorsFirst = (a: Problem, b: Problem): number => a.severity.localeCompare(b.severity);

export const resultOf = ({ result, partProblems }: FileCheck): CheckedFile => ({
  ...result,
  problems: [...result.problems, ...partProblems.sorted()].sort(errorsFirst),
});
