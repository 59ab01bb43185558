// `audit --google`: Google's impressions and verdicts, joined to the crawl.
import PQueue from 'p-queue';
import { SitetrawlError } from '../model/errors.ts';
import { DAY_MS } from '../model/limits.ts';
import type { Reporter } from '../model/result.ts';
import { counted, formatCount } from '../model/text.ts';
import { INSPECTIONS_A_DAY, type Inspector } from '../publish/engines/google/inspector.ts';
import type { ExternalTable } from '../store/external-table.ts';
import { doubtOf, externalRecordOf, isFresh } from './inspection.ts';
import type { SiteView } from './rule.ts';

const IMPRESSION_DAYS = 90;
const INSPECTIONS_KEPT_MS = 180 * DAY_MS;
/** An inspection takes seconds, so this many at a time stay under the limit of 600 a minute. */
const INSPECTIONS_AT_ONCE = 6;

async function joinImpressions(
  { site, externalScope }: SiteView,
  externalRecords: ExternalTable,
  { google }: Inspector,
): Promise<void> {
  for await (const rows of google.impressions(`${site.publicBase}/`, IMPRESSION_DAYS)) {
    for (const { url: written, impressions } of rows) {
      const url = site.parse(written);
      if (url) externalRecords.add(site.pathOf(url), { source: 'performance', detail: '', count: impressions });
    }
  }
  externalScope.hasPerformance = true;
  externalScope.impressions = `Google's impressions of the last ${IMPRESSION_DAYS} days`;
}

/** The indexable pages that have no fresh answer, the most doubtful first, and no more than a day's worth. */
function mostDoubtful(view: SiteView, { publishState }: Inspector): string[] {
  const byDoubt: string[][] = [];
  for (const page of view.views()) {
    const known = page.verdict ? undefined : publishState.inspectionOf(page.name);
    if (page.verdict || (known && isFresh(known, view.nowMs))) continue;
    const doubt = doubtOf(page, known !== undefined);
    const names = byDoubt[doubt] ?? [];
    byDoubt[doubt] = names;
    if (names.length < INSPECTIONS_A_DAY) names.push(page.name);
  }
  return byDoubt.reverse().flat().slice(0, INSPECTIONS_A_DAY);
}

async function inspectSome(view: SiteView, inspector: Inspector, reporter: Reporter): Promise<void> {
  const urls = mostDoubtful(view, inspector).slice(0, Math.max(0, inspector.leftToday));
  if (urls.length > 0)
    reporter.notice(`Asking Google about ${counted(urls.length, 'page')}. Each takes a few seconds.`);
  const queue = new PQueue({ concurrency: INSPECTIONS_AT_ONCE });
  const faults: unknown[] = [];
  const inspect = async (url: string): Promise<unknown> =>
    faults.length > 0 || inspector.inspect(view.site.publicBase, url).catch((error) => faults.push(error));
  await queue.addAll(urls.map((url) => () => inspect(url)));
  if (faults.length > 0) throw faults[0];
}

/** Gives the notes for the report. A refusal by Google costs the audit only what Google would have added. */
export async function joinGoogle(
  view: SiteView,
  externalRecords: ExternalTable,
  inspector: Inspector,
  reporter: Reporter,
): Promise<string[]> {
  const notes: string[] = [];
  inspector.publishState.forgetInspectionsBefore(view.nowMs - INSPECTIONS_KEPT_MS);
  try {
    await joinImpressions(view, externalRecords, inspector);
    await inspectSome(view, inspector, reporter);
  } catch (error) {
    if (!(error instanceof SitetrawlError)) throw error;
    notes.push(`Google's view is incomplete. ${error.message}`);
    reporter.warn(`Google's view is incomplete. ${error.message}`);
  }

  let indexable = 0;
  let inspected = 0;
  for (const { url, name, verdict } of view.views()) {
    const inspection = verdict ? undefined : inspector.publishState.inspectionOf(name);
    const externalRecord = inspection && externalRecordOf(inspection, name);
    if (externalRecord) externalRecords.add(view.site.pathOf(url), externalRecord);
    if (!verdict) indexable++;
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
