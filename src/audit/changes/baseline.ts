// `--baseline`: a saved audit.json, whose URLs are compared by path so that staging can be held against production.
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { type AuditedPage, type Finding, SEVERITIES, STANDINGS } from '../../model/audit.ts';
import { type SitetrawlError, usageError } from '../../model/errors.ts';
import { MIB } from '../../model/limits.ts';
import { shorten } from '../../model/text.ts';
import type { EarlierAudit } from '../../store/audit-history.ts';
import { LineSplitter } from '../../text/lines.ts';
import { decodeFile, decodePieces } from '../../text/text-decoder.ts';

/** A larger file is read a line at a time, and so must have the layout in which sitetrawl wrote it. */
const MAX_WHOLE_BYTES = 32 * MIB;
const ITEM_LINE = /^ {4}(\{".*\}),?$/s;

type Item = Partial<AuditedPage & Finding>;

interface SavedAudit {
  site?: unknown;
  auditedAt?: unknown;
  pages?: unknown;
  findings?: unknown;
}

export interface Baseline {
  auditedAt: string;
  /** Stores its findings and indexable pages, with their URLs moved under `base`. */
  load(into: EarlierAudit, base: string): Promise<void>;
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
async function readByLine(file: string, onItem: (item: Item) => void): Promise<SavedAudit> {
  let rest = '';
  const lines = new LineSplitter((line) => {
    const item = ITEM_LINE.exec(line)?.[1];
    if (item) onItem(parseJson(item, file));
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

async function readSavedAudit(file: string, onItem: (item: Item) => void): Promise<SavedAudit> {
  if (statSync(file).size > MAX_WHOLE_BYTES) return readByLine(file, onItem);
  const saved = parseJson<SavedAudit>(decodeFile(readFileSync(file)), file);
  for (const list of [saved.pages, saved.findings])
    if (Array.isArray(list)) for (const item of list) onItem(item ?? {});
  return saved;
}

/** An item with an unknown value would be passed over, and its findings would then look new. */
function checkItem({ url, standing, severity }: Item, file: string): void {
  if (standing !== undefined && !STANDINGS.includes(standing))
    throw notAnAudit(file, `${quoted(url)} has the unknown standing ${quoted(standing)}`);
  if (severity !== undefined && !SEVERITIES.includes(severity))
    throw notAnAudit(file, `${quoted(url)} has the unknown severity ${quoted(severity)}`);
}

/** Checks the file. It is loaded later, once the crawl has shown where the site is. */
export async function openBaseline(file: string): Promise<Baseline> {
  const { site, auditedAt, findings } = await readSavedAudit(file, (item) => checkItem(item, file));
  if (typeof site !== 'string' || typeof auditedAt !== 'string' || !Array.isArray(findings))
    throw notAnAudit(file, 'it lacks "site", "auditedAt" or "findings"');
  if (Number.isNaN(Date.parse(auditedAt)))
    throw notAnAudit(file, `its "auditedAt" is ${quoted(auditedAt)}, and no time`);

  async function load(into: EarlierAudit, base: string): Promise<void> {
    const moved = (url: string): string =>
      String(url).startsWith(`${site}/`) ? base + url.slice(String(site).length) : url;
    await readSavedAudit(file, ({ url, rule, severity, evidence, fix, sources, standing, indexable }) => {
      if (typeof url !== 'string') return;
      // The list of fixed findings has no advice, and is no part of what that audit found.
      if (rule && fix && severity && SEVERITIES.includes(severity)) {
        const movedSources = Array.isArray(sources) ? sources.map(String).map(moved) : undefined;
        into.putFinding({
          rule: String(rule),
          severity,
          url: moved(url),
          evidence: String(evidence ?? ''),
          sources: movedSources,
        });
      } else if (standing ? standing === 'indexable' : indexable) into.putIndexable(moved(url));
    });
  }
  return { auditedAt, load };
}
