// The way from found to in the sitemap, as a band that narrows where pages drop out.
import type { AuditSummary } from '../../model/audit.ts';
import { formatCount } from '../../model/text.ts';
import { html, type Markup, percent } from './markup.ts';

const STAGE_WIDTH = 100;
const SLOPE_WIDTH = 24;

interface Stage {
  name: string;
  count: number;
  /** The count of the stage before it. */
  before: number;
  /** Why pages drop out here. */
  loss: string;
  /** Those that go no further only because they were not checked. */
  unchecked: number;
  /** The pages that drop out here can still be indexed. */
  isHarmless?: boolean;
}

function shapes({ count, before, unchecked, isHarmless }: Stage, index: number, found: number): Markup {
  const topOf = (pages: number) => (100 - percent(pages, found)).toFixed(2);
  const left = index * STAGE_WIDTH;
  const bend = left + SLOPE_WIDTH / 2;
  const right = left + STAGE_WIDTH - 0.5;
  const from = topOf(before);
  const kept = topOf(count);
  const unharmed = topOf(count + unchecked);
  const slope = (to: string) => `M${left} ${from}C${bend} ${from} ${bend} ${to} ${left + SLOPE_WIDTH} ${to}H${right}`;
  const slopeBack = `V${unharmed}H${left + SLOPE_WIDTH}C${bend} ${unharmed} ${bend} ${from} ${left} ${from}Z`;
  return html`<path class="${isHarmless ? 'unseen' : 'lost'}" d="${slope(unharmed)}V${from}Z"/><path class="unseen" d="${slope(kept)}${slopeBack}"/><path class="stage-${index}" d="${slope(kept)}V100H${left}Z"/>`;
}

function label({ name, count, before, loss, unchecked }: Stage): Markup {
  const drop = (pages: number, why: string) => pages > 0 && html`<small>−${formatCount(pages)} ${why}</small>`;
  return html`<li>${name}<b>${formatCount(count)}</b>${drop(before - count - unchecked, loss)}${drop(unchecked, 'not checked')}</li>`;
}

export function funnel({ counts }: AuditSummary): Markup {
  const { found, allowed, indexable, inSitemap, unchecked } = counts;
  const stages: Stage[] = [
    { name: 'Found', count: found, before: found, loss: '', unchecked: 0 },
    { name: 'Allowed', count: allowed, before: found, loss: 'blocked by robots.txt', unchecked: 0 },
    { name: 'Indexable', count: indexable, before: allowed, loss: 'noindex, missing or broken', unchecked },
    { name: 'In sitemap', count: inSitemap, before: indexable, loss: 'not listed', unchecked: 0, isHarmless: true },
  ];
  return html`<div class="card funnel"><ol>${stages.map(label)}</ol>
<svg viewBox="0 0 ${stages.length * STAGE_WIDTH} 100" preserveAspectRatio="none" aria-hidden="true">${stages.map((stage, index) => shapes(stage, index, found))}</svg></div>`;
}
