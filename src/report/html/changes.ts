// How this audit differs from the last: pages that dropped out, new findings and fixed ones.
import type { AuditData } from '../../model/audit.ts';
import { counted, formatCount } from '../../model/text.ts';
import { reasonLabel } from '../browser/verdicts.ts';
import { html, longDate, type Markup, tableLink } from './markup.ts';
import { trend } from './trend.ts';
import { groupUrls, type ListName, type UrlGroup, urlList } from './url-list.ts';

/** How many changes of each group are written into the HTML, for readers without scripts and for printing. */
const CHANGES_WRITTEN = 100;

/** A list no longer than this starts open. */
const FEW_CHANGES = 8;

const totalOf = (groups: Map<string, UrlGroup>): number =>
  [...groups.values()].reduce((sum, { total }) => sum + total, 0);

function changeCard(name: ListName, heading: string, groups: Map<string, UrlGroup>, origin: string): Markup {
  const isOpen = totalOf(groups) <= FEW_CHANGES;
  const lists = [...groups].map(
    ([title, group]) =>
      html`<details class="change"${isOpen && html` open`}><summary><span>${title}</span><span class="count">${formatCount(group.total)}</span></summary>
<div class="change-body">${urlList(name, title, group, origin)}</div></details>`,
  );
  const side = name === 'fixed' ? html`<small>As they were then</small>` : tableLink(name, 'Show in the page table');
  return html`<div class="card flush changes" id="${name}"><div class="changes-head"><h3>${heading}</h3>${side}</div>${lists}</div>`;
}

export function changes(data: AuditData, origin: string): Markup | false {
  const { sinceLast, causes, trend: points } = data.summary;
  if (!sinceLast)
    return points.length > 1 && html`<section id="changes" tabindex="-1"><h2>Over time</h2>${trend(points)}</section>`;
  const titles = new Map(causes.map(({ id, title }) => [id, title]));
  const added = groupUrls(
    data.findings(),
    ({ isNew, cause }) => (isNew ? titles.get(cause) : undefined),
    CHANGES_WRITTEN,
  );
  const fixed = groupUrls(data.fixed(), ({ title }) => title, CHANGES_WRITTEN);
  const dropped = groupUrls(
    data.noLongerIndexable(),
    ({ standing, reason }) => reasonLabel(standing, reason),
    CHANGES_WRITTEN,
  );
  const cards = [
    dropped.size > 0 &&
      changeCard(
        'dropped',
        `${counted(totalOf(dropped), 'page is', 'pages are')} no longer indexable`,
        dropped,
        origin,
      ),
    added.size > 0 && changeCard('new', counted(sinceLast.new, 'new finding'), added, origin),
    fixed.size > 0 && changeCard('fixed', counted(sinceLast.fixed, 'fixed finding'), fixed, origin),
  ];
  const isSame = cards.every((card) => card === false);
  return html`<section id="changes" tabindex="-1"><h2>Since the ${sinceLast.isBaseline ? 'baseline' : 'last audit'}</h2>
<p class="lead">Compared with the audit of ${longDate(sinceLast.auditedAt)}, ${new Date(sinceLast.auditedAt).toISOString().slice(11, 16)} UTC.${isSame && ' No finding is new or fixed, and no page has stopped being indexable.'}</p>
${points.length > 1 && trend(points)}${cards}</section>`;
}
