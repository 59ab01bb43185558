// The small chart of a sitemap's size, run by run.
import type { RunRecord } from '../../model/record.ts';
import { counted, formatCount } from '../../model/text.ts';
import { html, type Markup } from '../html/markup.ts';

const WIDTH = 140;
const HEIGHT = 32;
/** Keeps the dots and the stroke inside the box. */
const MARGIN = 3;

/** The scale starts at zero, so that a few pages more or less draw a flat line. */
export function trendLine(runs: RunRecord[]): Markup {
  const sizes = runs.filter(({ outcome }) => outcome === 'accepted').map(({ listed }) => listed);
  const [firstSize] = sizes;
  if (firstSize === undefined) return html`<span class="site-trend"></span>`;
  const highest = Math.max(...sizes, 1);
  const step = (WIDTH - 2 * MARGIN) / Math.max(1, runs.length - 1);

  // A run that is not accepted leaves the sitemap at the size that it had.
  let size = firstSize;
  const points = runs.map(({ outcome, listed }, index) => {
    if (outcome === 'accepted') size = listed;
    return {
      x: (WIDTH - MARGIN - (runs.length - 1 - index) * step).toFixed(1),
      y: (HEIGHT - MARGIN - (size / highest) * (HEIGHT - 2 * MARGIN)).toFixed(1),
      isBad: outcome === 'failed' || outcome === 'held-back',
    };
  });
  const line = `${MARGIN},${points[0]?.y} ${points.map(({ x, y }) => `${x},${y}`).join(' ')}`;
  const label = `From ${counted(firstSize, 'URL')} to ${formatCount(size)} over ${counted(runs.length, 'run')}`;
  return html`<svg class="site-trend" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img"><title>${label}</title><polygon points="${MARGIN},${HEIGHT - MARGIN} ${line} ${WIDTH - MARGIN},${HEIGHT - MARGIN}"/><polyline points="${line}"/>${points.map(
    ({ x, y, isBad }) => isBad && html`<circle cx="${x}" cy="${y}" r="2.5"/>`,
  )}</svg>`;
}
