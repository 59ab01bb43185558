// Indexable pages and errors over the site's audits, as two lines that start from zero.
import type { TrendPoint } from '../../model/audit.ts';
import { formatCount } from '../../model/text.ts';
import { html, longDate, type Markup, percent } from './markup.ts';

/** With more audits than this, their dots would run together. */
const MOST_DOTS = 40;

function change(before: number, now: number): string {
  if (now === before) return 'as at the audit before';
  return `${now > before ? 'up' : 'down'} from ${formatCount(before)} at the audit before`;
}

function lineChart(points: TrendPoint[], key: 'indexable' | 'errors', title: string, tone: string): Markup {
  const values = points.map((point) => point[key]);
  const highest = Math.max(...values);
  const times = points.map(({ at }) => Date.parse(at));
  const startMs = Math.min(...times);
  const spanMs = Math.max(...times) - startMs;
  const places = points.map((point) => ({
    x: percent(Date.parse(point.at) - startMs, spanMs),
    y: (100 - percent(point[key], highest)).toFixed(2),
    label: `${longDate(point.at)}: ${formatCount(point[key])}`,
  }));
  const line = places.map(({ x, y }) => `${x},${y}`).join(' ');
  const dots = (places.length > MOST_DOTS ? places.slice(-1) : places).map(
    ({ x, y, label }) => html`<circle cx="${x}%" cy="${y}%" r="3"><title>${label}</title></circle>`,
  );
  const [before = 0, now = 0] = values.slice(-2);
  const dates = [startMs, startMs + spanMs].map((ms) => html`<span>${longDate(new Date(ms).toISOString())}</span>`);
  return html`<div class="card trend ${tone}"><h3>${title}</h3><p><b>${formatCount(now)}</b> <small>${change(before, now)}</small></p>
<div class="plot"><small class="scale" aria-hidden="true"><span>${highest > 0 && formatCount(highest)}</span><span>0</span></small>
<svg role="img" aria-label="${title} in ${points.length} audits, from ${formatCount(values[0] ?? 0)} to ${formatCount(now)}"><svg viewBox="0 0 100 100" preserveAspectRatio="none"><polygon points="0,100 ${line} 100,100"/><polyline points="${line}"/></svg>${dots}</svg>
<small class="dates">${dates}</small></div></div>`;
}

export const trend = (points: TrendPoint[]): Markup =>
  html`<div class="pair">${lineChart(points, 'indexable', 'Indexable pages', 'plain')}${lineChart(points, 'errors', 'Errors', 'bad')}</div>`;
