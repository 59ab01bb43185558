// The way from found to in the sitemap, as a band that narrows where pages drop out.
import type { AuditSummary } from '../../model/audit.ts';
import { formatCount } from '../../model/text.ts';
import { html, type Markup, percent } from './markup.ts';

const STAGE_WIDTH = 100;
const SLOPE_WIDTH = 24;

export function funnel({ counts }: AuditSummary): Markup {
  const stages = [
    { name: 'Found', count: counts.found, loss: '' },
    { name: 'Allowed', count: counts.allowed, loss: 'blocked by robots.txt' },
    {
      name: 'Indexable',
      count: counts.indexable,
      loss: counts.unchecked > 0 ? 'not indexable or not checked' : 'not indexable',
    },
    { name: 'In sitemap', count: counts.inSitemap, loss: 'not listed' },
  ].map((stage, index, all) => ({ ...stage, before: all[index - 1]?.count ?? stage.count }));
  const topOf = (count: number) => (100 - percent(count, counts.found)).toFixed(2);

  const shapes = stages.map(({ count, before }, index) => {
    const left = index * STAGE_WIDTH;
    const from = topOf(before);
    const to = topOf(count);
    const bend = left + SLOPE_WIDTH / 2;
    const right = left + STAGE_WIDTH - 0.5;
    const edge = `M${left} ${from}C${bend} ${from} ${bend} ${to} ${left + SLOPE_WIDTH} ${to}H${right}`;
    return html`<path class="lost" d="${edge}V${from}Z"/><path class="stage-${index}" d="${edge}V100H${left}Z"/>`;
  });
  const labels = stages.map(
    ({ name, count, before, loss }) =>
      html`<li>${name}<b>${formatCount(count)}</b>${before > count && html`<small>−${formatCount(before - count)} ${loss}</small>`}</li>`,
  );
  return html`<div class="card funnel"><ol>${labels}</ol>
<svg viewBox="0 0 ${stages.length * STAGE_WIDTH} 100" preserveAspectRatio="none" aria-hidden="true">${shapes}</svg></div>`;
}
