// The counts that the report works out for itself, all from the standing of each page.
import type { AuditData, Standing } from '../../model/audit.ts';
import { foldersOf, withoutOrigin } from '../browser/rows.ts';
import { paintedAs, verdictLabel } from '../browser/verdicts.ts';

/** Deeper folders are counted with the one above them. */
const DEEPEST_FOLDER = 12;

/** Past this many URLs, the smallest folders are counted with the one above them too, which bounds the memory. */
const URLS_WITH_EVERY_FOLDER = 100_000;

/** URLs by the standing whose colour they are shown in, and findings by severity. */
export type Tally = Record<Standing | 'error' | 'warning', number>;

export interface Folder {
  path: string;
  /** Of all that is in it and under it. */
  tally: Tally;
  /** By path. */
  folders: Map<string, Folder>;
  /** False for a page whose address merely ends in a slash. */
  holdsPages: boolean;
}

export interface VerdictCount {
  /** The worst standing among them, which gives their colour. */
  standing: Standing;
  count: number;
}

export interface ReportCounts {
  root: Folder;
  /** By the verdict's label. */
  verdicts: Map<string, VerdictCount>;
  hasClicks: boolean;
}

export const pagesIn = ({ indexable, closed, lost, unchecked }: Tally): number => indexable + closed + lost + unchecked;

export const urlsIn = (tally: Tally): number => pagesIn(tally) + tally.variant;

const emptyFolder = (path: string): Folder => ({
  path,
  tally: { indexable: 0, closed: 0, lost: 0, variant: 0, unchecked: 0, error: 0, warning: 0 },
  folders: new Map(),
  holdsPages: false,
});

/** Builds the tree from paths that come in order, so that a folder is complete once a path lies outside it. */
class FolderCounter {
  readonly root = emptyFolder('/');
  readonly #open: Folder[] = [];
  readonly #fewestUrls: number;

  constructor(fewestUrls: number) {
    this.#fewestUrls = fewestUrls;
  }

  add(path: string, standing: Standing): void {
    this.closeOutside(path);
    for (const folder of foldersOf(path).slice(this.#open.length, DEEPEST_FOLDER)) this.#open.push(emptyFolder(folder));
    this.root.tally[standing]++;
    for (const folder of this.#open) {
      folder.tally[standing]++;
      folder.holdsPages ||= standing !== 'variant' && path !== folder.path;
    }
  }

  closeOutside(path: string): void {
    for (let folder = this.#open.at(-1); folder && !path.startsWith(folder.path); folder = this.#open.at(-1)) {
      this.#open.pop();
      if (folder.holdsPages && urlsIn(folder.tally) >= this.#fewestUrls)
        (this.#open.at(-1) ?? this.root).folders.set(folder.path, folder);
    }
  }
}

function addFinding(root: Folder, path: string, severity: 'error' | 'warning'): void {
  let folder: Folder | undefined = root;
  root.tally[severity]++;
  for (const inner of foldersOf(path)) {
    folder = folder.folders.get(inner);
    if (!folder) return;
    folder.tally[severity]++;
  }
}

export function countPages(data: AuditData, origin: string): ReportCounts {
  const { found, variants } = data.summary.counts;
  const counter = new FolderCounter(Math.ceil((found + variants) / URLS_WITH_EVERY_FOLDER));
  const counts: ReportCounts = { root: counter.root, verdicts: new Map(), hasClicks: false };
  for (const page of data.pages()) {
    const standing = paintedAs(page.standing, page.wanted);
    counter.add(withoutOrigin(page.url, origin), standing);
    const label = verdictLabel(page);
    const verdict = counts.verdicts.get(label) ?? { standing, count: 0 };
    if (standing === 'lost') verdict.standing = standing;
    verdict.count++;
    counts.verdicts.set(label, verdict);
    counts.hasClicks ||= page.clicks !== null;
  }
  counter.closeOutside('');
  for (const { url, severity } of data.findings())
    if (severity !== 'info') addFinding(counts.root, withoutOrigin(url, origin), severity);
  return counts;
}
