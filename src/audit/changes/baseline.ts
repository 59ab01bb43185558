// `--baseline`: a saved audit.json, whose URLs are compared by path so that staging can be held against production.
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { type AuditedPage, type Finding, SEVERITIES, STANDINGS } from '../../model/audit.ts';
import { type SitetrawlError, usageError } from '../../model/errors.ts';
import { MIB } from '../../model/limits.ts';
import { shorten } from '../../model/text.ts';
import { EarlierAudit } from '../../store/audit-history.ts';
import type { Database } from '../../store/database.ts';
import { LineSplitter } from '../../text/lines.ts';
import { decodeFile, decodePieces } from '../../text/text-decoder.ts';

/** A larger file is read a line at a time, and so must have the layout in which sitetrawl wrote it. */
const MAX_WHOLE_BYTES = 32 * MIB;
const ITEM_LINE = /^ {4}(\{".*\}),?$/s;
const LIST_LINE = /^ {2}"(\w+)": \[$/;

type Item = Partial<AuditedPage & Finding>;
/** `list` is the name of the list that holds the item. */
type OnItem = (item: Item, list: string) => void;

interface SavedAudit {
  site?: unknown;
  auditedAt?: unknown;
  pages?: unknown;
  findings?: unknown;
}

export interface Baseline {
  auditedAt: string;
  hasPages: boolean;
  /** Empty until `load` has been called. */
  audit: EarlierAudit;
  /** Stores its findings and indexable pages, with their URLs moved under `base`. */
  load(base: string): Promise<void>;
}

const notAnAudit = (file: string, why: string): SitetrawlError =>
  usageError(`--baseline ${file} is not an audit.json: ${why}. Give the file that "sitetrawl audit" wrote.`);

const quoted = (value: unknown): string => shorten(JSON.stringify(value ?? null), 100);

function parseJson<Value>(text: string, file: string): Value {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    throw notAnAudit(file, 'it is not whole JSON');
  }
}

/** Passes on the pages and findings, and gives what is left of the file without them. */
async function readByLine(file: string, onItem: OnItem): Promise<SavedAudit> {
  let rest = '';
  let list = '';
  const lines = new LineSplitter((line) => {
    const item = ITEM_LINE.exec(line)?.[1];
    list = LIST_LINE.exec(line)?.[1] ?? list;
    if (item) onItem(parseJson(item, file), list);
    else rest += line;
    if (rest.length > MAX_WHOLE_BYTES || line.length > 60_000)
      throw usageError(
        `--baseline ${file} is over ${MAX_WHOLE_BYTES / MIB} MiB, and is not laid out as "sitetrawl audit" writes it. Give the audit.json as it was written.`,
      );
  });
  for await (const text of decodePieces(createReadStream(file))) lines.write(text);
  lines.end();
  return parseJson(rest, file);
}

async function readSavedAudit(file: string, onItem: OnItem): Promise<SavedAudit> {
  if (statSync(file).size > MAX_WHOLE_BYTES) return readByLine(file, onItem);
  const saved = parseJson<SavedAudit>(decodeFile(readFileSync(file)), file);
  for (const list of ['pages', 'findings'] as const) {
    const items = saved[list];
    if (Array.isArray(items)) for (const item of items) onItem(item ?? {}, list);
  }
  return saved;
}

/** An item with an unknown value would be passed over, and its findings would then look new. */
function checkItem({ url, rule, standing, indexable, severity }: Item, list: string, file: string): void {
  if (list === 'findings' && (typeof url !== 'string' || !rule || !severity))
    throw notAnAudit(file, `the finding ${quoted({ rule, severity, url })} lacks its "rule", "severity" or "url"`);
  if (list === 'pages' && (typeof url !== 'string' || (standing ?? indexable) === undefined))
    throw notAnAudit(file, `the page ${quoted(url)} lacks its "url" or "standing"`);
  if (standing !== undefined && !STANDINGS.includes(standing))
    throw notAnAudit(file, `${quoted(url)} has the unknown standing ${quoted(standing)}`);
  if (severity !== undefined && !SEVERITIES.includes(severity))
    throw notAnAudit(file, `${quoted(url)} has the unknown severity ${quoted(severity)}`);
}

/** Checks the file. It is loaded later, once the crawl has shown where the site is. */
export async function openBaseline(file: string, db: Database): Promise<Baseline> {
  const { site, auditedAt, findings, pages } = await readSavedAudit(file, (item, list) => checkItem(item, list, file));
  if (typeof site !== 'string' || typeof auditedAt !== 'string' || !Array.isArray(findings))
    throw notAnAudit(file, 'it lacks "site", "auditedAt" or "findings"');
  if (Number.isNaN(Date.parse(auditedAt)))
    throw notAnAudit(file, `its "auditedAt" is ${quoted(auditedAt)}, and no time`);

  const audit = new EarlierAudit(db, 'baseline');

  async function load(base: string): Promise<void> {
    const moved = (url: string): string =>
      String(url).startsWith(`${site}/`) ? base + url.slice(String(site).length) : url;
    await readSavedAudit(file, ({ url, rule, severity, evidence, sources, standing, indexable }, list) => {
      if (typeof url !== 'string') return;
      if (list === 'findings' && severity) {
        const movedSources = Array.isArray(sources) ? sources.map(String).map(moved) : undefined;
        audit.putFinding({
          rule: String(rule),
          severity,
          url: moved(url),
          evidence: String(evidence ?? ''),
          sources: movedSources,
        });
      } else if (list === 'pages' && (standing ? standing === 'indexable' : indexable)) audit.putIndexable(moved(url));
    });
  }
  return { auditedAt, hasPages: Array.isArray(pages), audit, load };
}
