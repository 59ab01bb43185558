// A first pass over the pages of sitemap.html, for what must be known before a page is written.

export interface TitledPage {
  url: string;
  /** From the site's root, with its query. */
  path: string;
  title?: string;
  lastmod?: string;
}

export interface Outline {
  total: number;
  /** The folders that get a heading, each with the number of pages in and below it. */
  groups: Map<string, number>;
  /** The ending that most titles share, such as " | Example Shop". */
  titleEnding?: string;
}

/** Many sites give each page a folder of its own, and a heading over a page or two only takes room. */
const MIN_GROUP_PAGES = 4;
/** Past this many subfolders in one folder, as in a forum's threads, only large ones get a heading. */
const MAX_SUBFOLDERS = 100;
const LARGE_GROUP_PAGES = 100;
const MAX_DEPTH = 8;
const MIN_SHARED_TITLES = 3;
const TITLE_ENDING = / [-|–—·•»] (?:(?! [-|–—·•»] ).)+$| \([^()]+\)$/;

/** `/a/` and `/a/b/` for `/a/b/c`. */
export function foldersOf(path: string): string[] {
  const [beforeQuery = ''] = path.split('?', 1);
  const folders: string[] = [];
  for (
    let end = beforeQuery.indexOf('/', 1);
    end > 0 && folders.length < MAX_DEPTH;
    end = beforeQuery.indexOf('/', end + 1)
  )
    folders.push(path.slice(0, end + 1));
  return folders;
}

/** Finds a value that more than half of a stream has, in constant memory, by Boyer and Moore's majority vote. */
class Majority {
  #candidate: string | undefined;
  #lead = 0;
  #count = 0;

  add(value: string | undefined): void {
    this.#count++;
    if (this.#lead === 0) this.#candidate = value;
    this.#lead += value === this.#candidate ? 1 : -1;
  }

  /** Undefined unless the lead is clear, because the vote ends with a candidate even when there is no majority. */
  get winner(): string | undefined {
    return this.#lead >= Math.max(MIN_SHARED_TITLES, this.#count / 3) ? this.#candidate : undefined;
  }
}

interface CountedFolder {
  path: string;
  count: number;
  /** The count of its largest subfolder. */
  largestChild: number;
}

function dropSmallGroupsOfCrowdedFolders(groups: Map<string, number>): void {
  const foldersAbove = (folder: string): string[] => ['/', ...foldersOf(folder).slice(0, -1)];
  const parentOf = (folder: string): string => foldersAbove(folder).findLast((each) => groups.has(each)) ?? '/';
  const subfolderCounts = new Map<string, number>();
  for (const parent of Array.from(groups.keys(), parentOf))
    subfolderCounts.set(parent, (subfolderCounts.get(parent) ?? 0) + 1);
  const isCrowded = (folder: string): boolean => (subfolderCounts.get(folder) ?? 0) > MAX_SUBFOLDERS;
  // Reversed, so that a parent is kept or dropped before its subfolders look it up.
  for (const [folder, count] of [...groups].reverse()) {
    if (count < LARGE_GROUP_PAGES && isCrowded(parentOf(folder))) groups.delete(folder);
  }
}

/** The pages are sorted, so each folder's come in one run, and only the folders above one page are open at a time. */
export function outlineOf(pages: Iterable<TitledPage>): Outline {
  const groups = new Map<string, number>();
  const open: CountedFolder[] = [];
  const endings = new Majority();
  let total = 0;

  function closeFolder(): void {
    const { path, count, largestChild } = open.pop() as CountedFolder;
    const parent = open.at(-1);
    if (parent) parent.largestChild = Math.max(parent.largestChild, count);
    // A folder that holds nothing but one subfolder shares that one's heading.
    if (count >= MIN_GROUP_PAGES && count > largestChild) groups.set(path, count);
  }

  for (const { path, title } of pages) {
    total++;
    if (title) endings.add(TITLE_ENDING.exec(title)?.[0]);
    const folders = foldersOf(path);
    while (open.length > 0 && open.at(-1)?.path !== folders[open.length - 1]) closeFolder();
    for (const folder of folders.slice(open.length)) open.push({ path: folder, count: 0, largestChild: 0 });
    for (const folder of open) folder.count++;
  }
  while (open.length > 0) closeFolder();
  dropSmallGroupsOfCrowdedFolders(groups);
  return { total, groups, titleEnding: endings.winner };
}
