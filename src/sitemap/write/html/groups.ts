// The body of sitemap.html: nested folders, each with its pages in columns.
import { formatCount } from '../../../model/text.ts';
import { escapeXml } from '../escape.ts';
import { ownTitle, pathHtml } from './labels.ts';
import { foldersOf, type Outline, type TitledPage } from './outline.ts';

/** A longer list is split into ranges that open one by one, and a larger site starts with its folders closed. */
const MAX_LIST_PAGES = 200;

interface Group {
  folder: string;
  /** Its own pages that are yet to be written. */
  pages: TitledPage[];
  hasRanges: boolean;
}

const groupOf = (folder: string): Group => ({ folder, pages: [], hasRanges: false });

/** The page's path from its group's folder. The folder's own page gives the whole path. */
const shortPathHtml = ({ path }: TitledPage, { folder }: Group): string =>
  pathHtml(folder === '/' || path === folder ? path : path.slice(folder.length));

function listHtml(group: Group, titleEnding: string | undefined): string {
  const titles = group.pages.map(({ title }) => ownTitle(title, titleEnding));
  const items = group.pages.map((page, at) => {
    const title = titles[at] ?? '';
    const label = title ? `<bdi>${escapeXml(title)}</bdi>` : shortPathHtml(page, group);
    // Pages with one title are told apart by their paths.
    const isRepeated = title !== '' && titles.indexOf(title) !== titles.lastIndexOf(title);
    const path = isRepeated ? ` <small>${shortPathHtml(page, group)}</small>` : '';
    const date = page.lastmod ? ` <time>${page.lastmod.slice(0, 10)}</time>` : '';
    return `<li><a href="${escapeXml(page.url)}">${label}</a>${path}${date}\n`;
  });
  return `<ul>\n${items.join('')}</ul>\n`;
}

const summaryHtml = (label: string, count: number): string =>
  `<summary>${label} <small>${formatCount(count)}</small></summary>`;

/** Writes the group's waiting pages, as a closed range if it has too many for one list. */
function takePages(group: Group, titleEnding: string | undefined): string {
  const [first] = group.pages;
  const last = group.pages.at(-1);
  if (!first || !last) return '';
  let html = listHtml(group, titleEnding);
  if (group.hasRanges) {
    const label = `${shortPathHtml(first, group)} <small>to</small> ${shortPathHtml(last, group)}`;
    html = `<details class="range">${summaryHtml(label, group.pages.length)}${html}</details>\n`;
  }
  group.pages = [];
  return html;
}

/** Holds at most one list for each folder above the current page. */
export function* groupsHtml(pages: Iterable<TitledPage>, { total, groups, titleEnding }: Outline): Generator<string> {
  const root = groupOf('/');
  const open: Group[] = [];
  const innermost = (): Group => open.at(-1) ?? root;
  const closeGroup = (): string => `${takePages(open.pop() as Group, titleEnding)}</div></details>\n`;

  for (const page of pages) {
    const folders = foldersOf(page.path).filter((folder) => groups.has(folder));
    while (open.length > 0 && innermost().folder !== folders[open.length - 1]) yield closeGroup();
    for (const folder of folders.slice(open.length)) {
      const count = groups.get(folder) ?? 0;
      const startsOpen = total <= MAX_LIST_PAGES || count * 2 > total;
      const label = pathHtml(folder.slice(innermost().folder.length));
      yield `<details class="folder"${startsOpen ? ' open' : ''}>${summaryHtml(label, count)}<div>\n`;
      open.push(groupOf(folder));
    }
    const group = innermost();
    if (group.pages.length === MAX_LIST_PAGES) {
      group.hasRanges = true;
      yield takePages(group, titleEnding);
    }
    group.pages.push(page);
  }
  while (open.length > 0) yield closeGroup();
  yield takePages(root, titleEnding);
}
