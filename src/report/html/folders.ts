// The site's folders as a tree that opens, worst first.
import { counted, formatCount } from '../../model/text.ts';
import { STANDING_TONES } from '../browser/verdicts.ts';
import { type Folder, pagesIn, type Tally } from './counts.ts';
import { html, type Markup, percent, urlText, viewLink } from './markup.ts';

const FOLDERS_SHOWN = 2000;

/** How many subfolders are shown at first. The others open with one more click. */
const FOLDERS_AT_ONCE = 12;

const BAR_PARTS = ['indexable', 'unchecked', 'closed', 'lost'] as const;

type Counted = Pick<Folder, 'tally'>;

/** A folder's counts include its subfolders', so it never sorts after one of them. */
const worstFirst = ({ tally: a }: Counted, { tally: b }: Counted): number =>
  b.error - a.error || b.warning - a.warning || b.closed + b.lost - (a.closed + a.lost) || pagesIn(b) - pagesIn(a);

const allUnder = (folder: Folder): Folder[] =>
  [...folder.folders.values()].flatMap((each) => [each, ...allUnder(each)]);

function without(whole: Tally, folders: Counted[]): Tally {
  const rest = { ...whole };
  for (const { tally } of folders) for (const key of Object.keys(rest) as (keyof Tally)[]) rest[key] -= tally[key];
  return rest;
}

const isEmpty = (tally: Tally): boolean => pagesIn(tally) + tally.error + tally.warning === 0;

function bar(tally: Tally): Markup {
  const parts = BAR_PARTS.filter((standing) => tally[standing] > 0);
  // One bad page among a thousand must still show.
  const shares = parts.map((standing) => Math.max(2, percent(tally[standing], pagesIn(tally))));
  const whole = shares.reduce((sum, share) => sum + share, 0);
  let left = 0;
  const rectangles = parts.map((standing, index) => {
    const start = left;
    const share = shares[index] ?? 0;
    left += share;
    return html`<rect class="${STANDING_TONES[standing]}" x="${percent(start, whole)}%" width="${percent(share, whole)}%" height="100%"/>`;
  });
  const label = `${formatCount(tally.indexable)} can be indexed, ${formatCount(tally.closed + tally.lost)} cannot`;
  return html`<svg class="bar" role="img"><title>${label}</title>${rectangles}</svg>`;
}

/** `folder` is absent for a row that is only a part of one, and has no view of its own in the table. */
function figures(tally: Tally, folder?: string): Markup {
  function cell(count: number, show: string, noun: string, tone = ''): Markup {
    if (count === 0 && tone) return html`<span class="number none" aria-hidden="true">–</span>`;
    const content = html`<span class="${tone && `badge ${tone}`}">${formatCount(count)}<span class="unit"> ${count === 1 ? noun : `${noun}s`}</span></span>`;
    return html`<span class="number">${folder === undefined ? content : viewLink({ folder, show }, content)}</span>`;
  }
  return html`<span class="figures">${bar(tally)}${cell(pagesIn(tally), 'pages', 'page')}${cell(tally.error, 'errors', 'error', 'error')}${cell(tally.warning, 'warnings', 'warning', 'warning')}</span>`;
}

/** The folders in `parent`, and a row for the rest of its pages, so that the rows add up to the parent's. */
function contents(parent: Folder, shown: Set<Folder>, isTop = false): Markup {
  const folders = [...parent.folders.values()].filter((folder) => shown.has(folder)).sort(worstFirst);
  const later = folders.length > FOLDERS_AT_ONCE + 2 ? folders.slice(FOLDERS_AT_ONCE) : [];
  const rest = without(parent.tally, folders);
  const laterTally = without(parent.tally, [...folders.slice(0, FOLDERS_AT_ONCE), { tally: rest }]);
  // A site that lies almost wholly in one folder would otherwise show little more than that row.
  const startsOpen = ({ tally }: Folder) => isTop && pagesIn(tally) > 0.8 * pagesIn(parent.tally);
  const rows = folders
    .slice(0, folders.length - later.length)
    .map((folder) => branch(folder, shown, startsOpen(folder)));
  const restRow =
    !isEmpty(rest) &&
    html`<li class="folder rest"><span>Other ${pagesIn(rest) > 0 ? 'pages' : 'addresses'} in ${urlText(parent.path)}</span>${figures(rest)}</li>`;
  const laterRow =
    later.length > 0 &&
    html`<li><details><summary class="folder rest"><span>${counted(later.length, 'more folder')}</span>${figures(laterTally)}</summary><ul>${later.map((folder) => branch(folder, shown))}</ul></details></li>`;
  const firstBetter = folders.findIndex((folder) => worstFirst({ tally: rest }, folder) < 0);
  // The row of other pages is sorted among the folders if it has errors or warnings. Otherwise it comes last.
  const restAt = rest.error + rest.warning > 0 && firstBetter >= 0 ? firstBetter : rows.length;
  return html`<ul>${rows.slice(0, restAt)}${restRow}${rows.slice(restAt)}${laterRow}</ul>`;
}

function branch(outer: Folder, shown: Set<Folder>, isOpen = false): Markup {
  // Folders that hold nothing but one another, as `/org/example/` may, make one row.
  let folder = outer;
  let inner = [...folder.folders.values()].filter((each) => shown.has(each));
  while (inner.length === 1 && inner[0] && isEmpty(without(folder.tally, inner))) {
    folder = inner[0];
    inner = [...folder.folders.values()].filter((each) => shown.has(each));
  }
  const row = html`<span class="url">${urlText(folder.path)}</span>${figures(folder.tally, folder.path)}`;
  if (inner.length === 0) return html`<li class="folder">${row}</li>`;
  return html`<li><details${isOpen && html` open`}><summary class="folder">${row}</summary>${contents(folder, shown)}</details></li>`;
}

export function folderTree(root: Folder): Markup {
  const all = allUnder(root);
  const shown = new Set(all.sort(worstFirst).slice(0, FOLDERS_SHOWN));
  const isTruncated = all.length > shown.size;
  return html`<section id="sections" tabindex="-1"><h2>Sections</h2>
<p class="lead">The site's folders, worst first. Each counts all that is under it.${isTruncated && ` The ${formatCount(FOLDERS_SHOWN)} worst and largest are shown, and the rest count as other pages.`}</p>
<p class="lead legend"><span class="verdict good">Can be indexed</span><span class="verdict unknown">Not checked</span><span class="verdict closed">Closed, maybe on purpose</span><span class="verdict bad">Lost or broken</span></p>
<div class="card flush tree"><div class="folder heads" aria-hidden="true"><span>Folder</span><span class="figures"><span></span><span class="number">Pages</span><span class="number">Errors</span><span class="number">Warnings</span></span></div>
<div class="folder whole"><b>The whole site</b>${figures(root.tally, '')}</div>${shown.size > 0 && contents(root, shown, true)}</div></section>`;
}
