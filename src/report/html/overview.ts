// The site's shape: where pages drop out, and how deep they lie.
import type { AuditSummary, Standing } from '../../model/audit.ts';
import { counted, formatCount } from '../../model/text.ts';
import { STANDING_TONES, verdictFilter } from '../browser/verdicts.ts';
import type { ReportCounts } from './counts.ts';
import { funnel } from './funnel.ts';
import { html, type Markup, percent, tableLink, viewLink } from './markup.ts';

/** Deeper pages share this depth's bar. */
const DEEPEST_BAR = 8;

interface Bar {
  label: Markup | string;
  count: number;
  tone: string;
}

function barChart(bars: Bar[]): Markup {
  if (bars.length === 0) return html`<p class="aside">There are none.</p>`;
  const longest = Math.max(...bars.map(({ count }) => count));
  const rows = bars.map(
    ({ label, count, tone }) =>
      html`<tr><th scope="row">${label}</th><td><svg class="bar" aria-hidden="true"><rect class="${tone}" width="${Math.max(1, percent(count, longest))}%" height="100%" rx="2"/></svg></td><td class="number">${formatCount(count)}</td></tr>`,
  );
  return html`<table class="bars">${rows}</table>`;
}

function depthLabel(depth: number | null): string {
  if (depth === null) return 'Not linked';
  if (depth === 0) return 'Start page';
  return depth >= DEEPEST_BAR ? `${DEEPEST_BAR} or more` : `${counted(depth, 'link')} away`;
}

function depthChart({ depths }: AuditSummary): Markup {
  const bars = new Map<string, number>();
  for (const { depth, count } of depths) bars.set(depthLabel(depth), (bars.get(depthLabel(depth)) ?? 0) + count);
  return barChart([...bars].map(([label, count]) => ({ label, count, tone: 'plain' })));
}

const verdictBars = ({ verdicts }: ReportCounts, ...standings: Standing[]): Bar[] =>
  [...verdicts]
    .filter(([, { standing }]) => standings.includes(standing))
    .map(([verdict, { standing, count }]) => ({
      label: viewLink({ show: verdictFilter(verdict) }, verdict),
      count,
      tone: STANDING_TONES[standing],
    }))
    .sort((a, b) => b.count - a.count);

export function overview(summary: AuditSummary, reportCounts: ReportCounts): Markup {
  const { variant } = reportCounts.root.tally;
  const variants =
    variant > 0 &&
    html`<p class="aside">Ordinary redirects, canonical variants and the like are no loss, and are not counted here. The crawl met ${formatCount(variant)}. ${tableLink('variants', 'See which.')}</p>`;
  const dropped = [...verdictBars(reportCounts, 'closed', 'lost'), ...verdictBars(reportCounts, 'unchecked')];
  return html`<section id="overview" tabindex="-1"><h2>The way into search</h2>
<p class="lead">A page must be found, allowed and indexable. The sitemap then tells search engines about it.</p>
${funnel(summary)}
<div class="pair"><div class="card"><h3>Pages that drop out, by reason</h3>${barChart(dropped)}${variants}</div>
<div class="card"><h3>Indexable pages, by depth</h3>${depthChart(summary)}</div></div></section>`;
}
