// `audit --google`: Google's impressions and verdicts, joined to the crawl.
import PQueue from 'p-queue';
import { SitetrawlError } from '../model/errors.ts';
import { DAY_MS } from '../model/limits.ts';
import type { Reporter } from '../model/result.ts';
import { counted, formatCount } from '../model/text.ts';
import { INSPECTIONS_A_DAY, type Inspector } from '../publish/engines/google/inspector.ts';
import type { ExternalTable } from '../store/external-table.ts';
import type { Site } from '../url/site.ts';
import type { ExternalEvidence } from './external-files.ts';
import { doubtOf, externalRecordOf, isFresh } from './inspection.ts';
import type { SiteView } from './rule.ts';

const IMPRESSION_DAYS = 90;
const INSPECTIONS_KEPT_MS = 180 * DAY_MS;
/** An inspection takes seconds, so this many at a time stay under the limit of 600 a minute. */
const INSPECTIONS_AT_ONCE = 6;

/** After this many in a row, the trouble is not with single URLs. */
const MAX_FAILURES_IN_A_ROW = 10;

/** A refusal by Google costs the audit only what Google would have added. Gives a note for the report. */
function noteOnRefusal(error: unknown, reporter: Reporter): string {
  if (!(error instanceof SitetrawlError) || error.code === 'interrupted') throw error;
  const note = `Google's view is incomplete. ${error.message}`;
  reporter.warn(note);
  return note;
}

/** Stores each page's clicks and impressions, and gives the notes for the report. */
export async function joinPerformance(
  site: Site,
  { externalRecords, externalScope }: ExternalEvidence & { externalRecords: ExternalTable },
  { google }: Inspector,
  reporter: Reporter,
): Promise<string[]> {
  try {
    for await (const rows of google.impressions(`${site.publicBase}/`, IMPRESSION_DAYS)) {
      for (const { url: written, impressions, clicks } of rows) {
        const url = site.parse(written);
        if (url)
          externalRecords.add(site.pathOf(url), { source: 'performance', detail: '', count: impressions, clicks });
      }
    }
  } catch (error) {
    return [noteOnRefusal(error, reporter)];
  }
  const notes = externalScope.hasPerformance
    ? ["Google's figures are added to those of --gsc, so they count twice where the periods overlap."]
    : [];
  externalScope.performancePeriod = externalScope.hasPerformance ? undefined : `the last ${IMPRESSION_DAYS} days`;
  externalScope.hasPerformance = true;
  externalScope.hasUnfiltered = true;
  externalScope.impressions = "Google's impressions";
  return notes;
}

/** The indexable pages that have no fresh answer, the most doubtful first, and no more than a day's worth. */
function mostDoubtful(view: SiteView, { publishState }: Inspector): string[] {
  const byDoubt: string[][] = [];
  for (const page of view.views()) {
    if (page.standing !== 'indexable') continue;
    const known = publishState.inspectionOf(page.name);
    if (known && isFresh(known, view.nowMs)) continue;
    const doubt = doubtOf(page, known !== undefined);
    const names = byDoubt[doubt] ?? [];
    byDoubt[doubt] = names;
    if (names.length < INSPECTIONS_A_DAY) names.push(page.name);
  }
  return byDoubt.reverse().flat().slice(0, INSPECTIONS_A_DAY);
}

/** One URL can fail while the others work, so it goes on. Gives the notes on what failed. */
async function inspectSome(view: SiteView, inspector: Inspector, reporter: Reporter): Promise<string[]> {
  const urls = mostDoubtful(view, inspector).slice(0, Math.max(0, inspector.leftToday));
  if (urls.length > 0)
    reporter.notice(`Asking Google about ${counted(urls.length, 'page')}. Each takes a few seconds.`);
  const failures: { url: string; error: unknown }[] = [];
  let inARow = 0;
  const inspect = async (url: string): Promise<void> => {
    if (inARow >= MAX_FAILURES_IN_A_ROW) return;
    try {
      await inspector.inspect(view.site.publicBase, url);
      inARow = 0;
    } catch (error) {
      failures.push({ url, error });
      inARow = error instanceof SitetrawlError ? inARow + 1 : MAX_FAILURES_IN_A_ROW;
    }
  };
  await new PQueue({ concurrency: INSPECTIONS_AT_ONCE }).addAll(urls.map((url) => () => inspect(url)));
  const worst = failures.find(({ error }) => !(error instanceof SitetrawlError)) ?? failures[0];
  if (!worst) return [];
  return [
    noteOnRefusal(worst.error, reporter),
    `The inspection of ${counted(failures.length, 'page')} failed, the first at ${worst.url}.`,
  ];
}

/** Stores Google's verdicts on indexable pages, and gives the notes for the report. */
export async function joinInspections(
  view: SiteView,
  externalRecords: ExternalTable,
  inspector: Inspector,
  reporter: Reporter,
): Promise<string[]> {
  inspector.publishState.forgetInspectionsBefore(view.nowMs - INSPECTIONS_KEPT_MS);
  const notes = await inspectSome(view, inspector, reporter);

  const { indexable } = view.totals.counts;
  let inspected = 0;
  for (const { url, name, standing } of view.views()) {
    const inspection = standing === 'indexable' ? inspector.publishState.inspectionOf(name) : undefined;
    const externalRecord = inspection && externalRecordOf(inspection, name);
    if (externalRecord) externalRecords.add(view.site.pathOf(url), externalRecord);
    if (inspection) inspected++;
  }
  if (inspected > 0) view.externalScope.hasIndexing = true;
  const rest =
    inspected < indexable
      ? ` It allows ${formatCount(INSPECTIONS_A_DAY)} inspections a day, and the next audit carries on.`
      : '';
  return [
    ...notes,
    `Google's verdict is known for ${formatCount(inspected)} of ${counted(indexable, 'indexable page')}.${rest}`,
  ];
}
