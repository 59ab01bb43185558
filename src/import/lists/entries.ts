// Turns a list's records into checked entries of one site.
import { CHANGE_FREQUENCIES, type SitemapEntry } from '../../model/entry.ts';
import { usageError } from '../../model/errors.ts';
import { joinWords } from '../../model/text.ts';
import { addressOf } from './addresses.ts';
import { errorAt, type ListRecord, Notes, quoted } from './record.ts';
import { lastmodCandidates, parseFrequency, parsePriority } from './values.ts';

export interface ListSettings {
  publicUrl?: string;
  /** A host, or an origin. */
  host?: string;
  dateOrder?: 'dmy' | 'mdy';
}

/** Reads the list from its start, each time that it is called. */
export type OpenList = (notes: Notes) => AsyncIterable<ListRecord[]>;

interface DateOrder {
  monthFirst: boolean;
  /** The flag or the date that decided the order, for messages. */
  source: string;
}

/** The order of the first date that can be read in one way only. */
async function inferDateOrder(open: OpenList): Promise<DateOrder | undefined> {
  for await (const batch of open(new Notes())) {
    for (const { lastmod, line } of batch) {
      if (lastmod === undefined) continue;
      const [dayFirst, monthFirst] = lastmodCandidates(lastmod);
      if (!dayFirst !== !monthFirst) return { monthFirst: !dayFirst, source: `${quoted(lastmod)} on line ${line}` };
    }
  }
  return undefined;
}

function valuesOf(record: ListRecord): Pick<SitemapEntry, 'changefreq' | 'priority'> {
  const changefreq = record.changefreq === undefined ? undefined : parseFrequency(record.changefreq);
  if (record.changefreq !== undefined && changefreq === undefined)
    throw errorAt(
      record,
      `${quoted(record.changefreq)} is not a changefreq. Use ${joinWords(CHANGE_FREQUENCIES, 'or')}.`,
    );
  const priority = record.priority === undefined ? undefined : parsePriority(record.priority);
  if (record.priority !== undefined && priority === undefined)
    throw errorAt(record, `${quoted(record.priority)} is not a priority. Use a number from 0 to 1, such as 0.8.`);
  return { changefreq, priority };
}

/** Returns a test that skips URLs outside --host, and throws if the list holds URLs of two sites. */
function siteFilter({ publicUrl, host }: ListSettings, notes: Notes): (url: string, record: ListRecord) => boolean {
  let site = publicUrl && { origin: new URL(publicUrl).origin, source: '--public-url' };
  const hostOf = (origin: string): string => origin.slice(origin.indexOf('//') + 2);
  if (site && host && host !== site.origin && host !== hostOf(site.origin))
    throw usageError(`--host ${host} and --public-url ${publicUrl} name different sites. Make them agree.`);
  return (url, record) => {
    const origin = url.slice(0, url.indexOf('/', 'https://'.length));
    if (host && host !== origin && host !== hostOf(origin)) {
      notes.add('host', record, () => `skipped ${quoted(url)}, which is not on ${host}`);
      return false;
    }
    site ||= { origin, source: `line ${record.line}` };
    if (origin === site.origin) return true;
    const choice = hostOf(origin) === hostOf(site.origin) ? site.origin : hostOf(site.origin);
    throw errorAt(
      record,
      `this URL is on ${origin}, but ${site.source} has ${site.origin}, and a sitemap lists one site. Correct it, or skip the others with --host ${choice}.`,
    );
  };
}

export async function* listEntries(
  open: OpenList,
  settings: ListSettings,
  notes: Notes,
): AsyncGenerator<SitemapEntry[]> {
  const { publicUrl, dateOrder } = settings;
  const isOnSite = siteFilter(settings, notes);
  let order = dateOrder && { monthFirst: dateOrder === 'mdy', source: `--date-order ${dateOrder}` };

  async function lastmodOf(record: ListRecord, cell: string): Promise<string> {
    // Dots mean that the day comes first, unless the user says otherwise.
    const candidates = lastmodCandidates(dateOrder ? cell.replace(/^(\d\d?)\. ?(\d\d?)\. ?/, '$1/$2/') : cell);
    const isAmbiguous = candidates[0] !== candidates[1];
    if (isAmbiguous) order ??= await inferDateOrder(open);
    if (isAmbiguous && !order)
      throw errorAt(
        record,
        `the date ${quoted(cell)} is ambiguous: ${candidates.join(' or ')}. Pass --date-order dmy if the day comes first, or --date-order mdy.`,
      );
    const lastmod = candidates[order?.monthFirst ? 1 : 0];
    if (lastmod === undefined) {
      const cause = isAmbiguous ? `has its day and month in another order than ${order?.source}` : 'is not a date';
      throw errorAt(record, `the lastmod ${quoted(cell)} ${cause}. Write it as in 2024-03-25.`);
    }
    if (isAmbiguous && !dateOrder)
      notes.add('order', record, () => `read ${quoted(cell)} as ${lastmod}, going by ${order?.source}`);
    if (cell.includes(':') && !lastmod.includes(':'))
      notes.add('zone', record, () => `kept only the day of ${quoted(cell)}, whose time has no zone`);
    return lastmod;
  }

  for await (const records of open(notes)) {
    const entries: SitemapEntry[] = [];
    for (const record of records) {
      const { mark } = record;
      // This comes first, since a crawler's export has redirects from other schemes and hosts.
      if (mark) {
        notes.add(mark.kind, record, () => `skipped ${quoted(record.url)} as ${mark.kind}: ${mark.evidence}`);
        continue;
      }
      const url = addressOf(record, publicUrl, notes);
      if (!isOnSite(url, record)) continue;
      const lastmod = record.lastmod === undefined ? undefined : await lastmodOf(record, record.lastmod);
      entries.push({ ...record.entry, url, lastmod, ...valuesOf(record) });
    }
    yield entries;
  }
}
