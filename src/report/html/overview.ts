// The site's shape: where pages drop out, how deep they lie, and how each section fares.
import type { AuditSummary, Section } from '../../model/audit.ts';
import { counted, formatCount } from '../../model/text.ts';
import { REASON_LABELS } from '../browser/rows.ts';
import { funnel } from './funnel.ts';
import { andMore, html, type Markup, percent } from './markup.ts';

const SECTIONS_SHOWN = 20;

/** Deeper pages share this depth's bar. */
const DEEPEST_BAR = 8;

function barChart(bars: [label: string, count: number][], tone: string): Markup {
  if (bars.length === 0) return html`<p class="aside">There are none.</p>`;
  const longest = Math.max(...bars.map(([, count]) => count));
  const rows = bars.map(
    ([label, count]) =>
      html`<tr><th scope="row">${label}</th><td><svg class="bar" aria-hidden="true"><rect class="${tone}" width="${Math.max(1, percent(count, longest))}%" height="100%" rx="2"/></svg></td><td class="number">${formatCount(count)}</td></tr>`,
  );
  return html`<table class="bars">${rows}</table>`;
}

function depthLabel(depth: number | null): string {
  if (depth === null) return 'Not linked';
  if (depth === 0) return 'Start page';
  return depth >= DEEPEST_BAR ? `${DEEPEST_BAR} or more` : counted(depth, 'click');
}

function depthChart({ depths }: AuditSummary): Markup {
  const bars = new Map<string, number>();
  for (const { depth, count } of depths) bars.set(depthLabel(depth), (bars.get(depthLabel(depth)) ?? 0) + count);
  return barChart([...bars], 'plain');
}

function sectionRow({ path, found, indexable, unchecked, errors, warnings }: Section): Markup {
  const tally = (count: number, tone: string) =>
    count > 0 ? html`<span class="badge ${tone}">${formatCount(count)}</span>` : '–';
  return html`<tr><th scope="row" class="url">${path}</th><td class="number">${formatCount(found)}</td>
<td class="health wide"><svg class="bar" aria-hidden="true"><rect class="bad" width="100%" height="100%"/><rect class="unknown" width="${percent(indexable + unchecked, found)}%" height="100%"/><rect class="good" width="${percent(indexable, found)}%" height="100%"/></svg></td>
<td class="number">${Math.floor((indexable * 100) / Math.max(1, found))}%</td><td class="number">${tally(errors, 'error')}</td><td class="number">${tally(warnings, 'warning')}</td></tr>`;
}

export function overview(summary: AuditSummary): Markup {
  const reasons = summary.reasons.map(({ reason, count }): [string, number] => [REASON_LABELS[reason], count]);
  return html`<section id="overview"><h2>The way into search</h2>
<p class="lead">A page must be found, allowed and indexable. The sitemap then tells search engines about it.</p>
${funnel(summary)}
<div class="pair"><div class="card"><h3>Pages that drop out, by reason</h3>${barChart(reasons, 'bad')}</div>
<div class="card"><h3>Indexable pages, by click depth</h3>${depthChart(summary)}</div></div></section>`;
}

export const sectionHealth = ({ sections }: AuditSummary): Markup =>
  html`<section id="sections"><h2>Sections</h2>
<p class="lead legend wide"><span class="verdict good">Indexable</span><span class="verdict unknown">Not checked</span><span class="verdict bad">Cannot be indexed</span></p>
<div class="card flush"><table class="list"><thead><tr><th>Section</th><th class="number">Pages</th><th class="health wide">Health</th><th class="number">Indexable</th><th class="number">Errors</th><th class="number">Warnings</th></tr></thead>
<tbody>${sections.slice(0, SECTIONS_SHOWN).map(sectionRow)}</tbody></table></div>
${andMore(sections.length - SECTIONS_SHOWN, 'audit.json')}</section>`;
