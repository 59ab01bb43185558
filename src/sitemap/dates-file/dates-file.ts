// `--dates-file`: stands in for the last accepted run when the state is lost, and is written anew by each accepted one.

import { createHash } from 'node:crypto';
import type { RobotsFile } from '../../fetch/robots-file.ts';
import { sumOfHashes } from '../../model/blocks.ts';
import type { ContentHistory } from '../../model/content-history.ts';
import type { DatedPage, DatedSite } from '../../model/dated-page.ts';
import type { AcceptedRun, Coverage, RunSettings } from '../../model/record.ts';
import { changedFigures, clockKeysOf, type Revision } from '../../model/revision.ts';
import type { CrawlSettings } from '../../settings/options.ts';
import { DatedPages } from '../../store/dated-pages.ts';
import type { Store } from '../../store/store.ts';
import { gapsThatHideAnyPage } from '../../verdict/dates/new-pages.ts';
import { cannotWrite, replaceFile } from '../write/staging.ts';
import { headOf, lineOf, parsePage } from './format.ts';
import { readDatesFile } from './read.ts';

const CHUNK_LENGTH = 64 * 1024;
const PARTS = ['blocks', 'pictures', 'links', 'offers', 'comments'] as const;

type FilterSettings = Pick<CrawlSettings, 'include' | 'exclude' | 'unlisted' | 'ignoreRobots'>;

/** Stands for the filters and the rules of robots.txt, whose comments may change in every reply. */
function scopeOf({ include, exclude, unlisted, ignoreRobots }: FilterSettings, robots: RobotsFile): string {
  const rules = robots.bytes
    .toString()
    .match(/^\s*(?:user-agent|allow|disallow)\s*:[^#\r\n]*/gim)
    ?.map((rule) => rule.trim());
  const scope = JSON.stringify([include, exclude, unlisted, ignoreRobots || (rules ?? [])]);
  return createHash('sha1').update(scope).digest('base64url').slice(0, 8);
}

/** The two differ at most in their counters and in times that move with the clock. */
function areAlike(old: Revision, now: Revision, counters: number[]): boolean {
  const passing = [...counters, ...clockKeysOf(old).filter((key) => clockKeysOf(now).includes(key))];
  return (
    PARTS.every((part) => sumOfHashes(old[part]) === sumOfHashes(now[part])) &&
    [...changedFigures(old, now).keys()].every((key) => passing.includes(key))
  );
}

/** The page as the file had it, unless something has happened to it. So an unchanged site changes no byte. */
function steadyPage(page: DatedPage, oldLine: string | undefined, counters: number[]): DatedPage {
  const old = oldLine === undefined ? undefined : parsePage(oldLine);
  if (!old?.content || !old.revision || !page.content || !page.revision) return page;
  const essence = (content: ContentHistory): string => {
    const { lastmod, fingerprintMethod, endsProperly, doubt } = content;
    // A page that prints the time of the request states another date every night.
    const stated = clockKeysOf(page.revision as Revision).length > 0 ? undefined : content.statedDate;
    return JSON.stringify([
      lastmod,
      stated,
      fingerprintMethod,
      endsProperly,
      doubt?.sinceMs,
      doubt?.cause,
      doubt?.loneRuns,
    ]);
  };
  return essence(old.content) === essence(page.content) && areAlike(old.revision, page.revision, counters) ? old : page;
}

export class DatesFile {
  readonly #path: string;
  readonly #pages: DatedPages;
  readonly #filters: FilterSettings;
  #site: DatedSite | undefined;
  /** Git on Windows may check it out so. It is written back in the same way. */
  #hasCrlf = false;
  /** The latest time that it names. It has no time of the run, which would change every night. */
  #latestMs = 0;

  private constructor(path: string, store: Store, filters: FilterSettings) {
    this.#filters = filters;
    this.#path = path;
    this.#pages = new DatedPages(store.db, store.urls);
  }

  /** Reads the file, if there is one, and puts its pages into the store. */
  static async load(path: string, store: Store, filters: FilterSettings): Promise<DatesFile> {
    const file = new DatesFile(path, store, filters);
    const read = await readDatesFile(path, (page, line) => {
      file.#pages.add(page, line);
      const { firstSeenMs = 0, changesMs = [] } = page.content ?? {};
      file.#latestMs = Math.max(file.#latestMs, firstSeenMs, ...changesMs);
    });
    file.#site = read?.site;
    file.#hasCrlf = read?.hasCrlf === true;
    file.#pages.adopt(store.runs.lastAccepted() !== undefined);
    return file;
  }

  /** The run that wrote the file. With `robots`, it tells whether that run could see the same pages. */
  lastRun(robots?: RobotsFile): AcceptedRun | undefined {
    if (!this.#site) return undefined;
    const { scope: lastScope, gaps = [], ...settings } = this.#site;
    const seesAlike = !robots || scopeOf(this.#filters, robots) === lastScope;
    const coverage = { gaps: gaps.map((kind) => ({ kind, count: 1, url: '', evidence: '' })) };
    return {
      ...settings,
      discovery: seesAlike ? settings.discovery : '',
      coverage,
      rankedUrls: true,
      atMs: this.#latestMs,
    };
  }

  /** What to tell the user when the file was written for another address. */
  warningFor(base: string): string | undefined {
    if (!this.#site || this.#site.base === base) return undefined;
    return `${this.#path} has the dates of ${this.#site.base}. They are taken for the same paths of ${base}. If that is another site, restore the file, and give each site its own --dates-file.`;
  }

  async write(settings: RunSettings, coverage: Coverage, robots: RobotsFile): Promise<void> {
    const { base, seeds, maxDepth, maxPages, discovery, formerTemplate, counters } = settings;
    const gaps = gapsThatHideAnyPage(coverage, settings);
    const scope = scopeOf(this.#filters, robots);
    const site: DatedSite = { base, seeds, maxDepth, maxPages, discovery, scope, counters };
    if (gaps.length > 0) site.gaps = gaps;
    if (formerTemplate?.length) site.formerTemplate = formerTemplate;
    try {
      await replaceFile(this.#path, this.#chunks(site));
    } catch (error) {
      throw cannotWrite(this.#path, error, '--dates-file');
    }
  }

  *#chunks(site: DatedSite): Generator<string> {
    const withLineEnds = (text: string): string => (this.#hasCrlf ? text.replaceAll('\n', '\r\n') : text);
    let chunk = headOf(site);
    for (const [page, oldLine] of this.#pages.current()) {
      chunk += lineOf(steadyPage(page, oldLine, site.counters?.known ?? []));
      if (chunk.length < CHUNK_LENGTH) continue;
      yield withLineEnds(chunk);
      chunk = '';
    }
    yield withLineEnds(chunk);
  }
}
