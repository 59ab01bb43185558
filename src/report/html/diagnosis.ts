// The top of the report: the diagnosis, the counts and the worst causes.
import { type AuditSummary, SEVERITIES } from '../../model/audit.ts';
import { counted, formatCount } from '../../model/text.ts';
import { html, longDate, type Markup } from './markup.ts';

const HEADLINES = 3;

const NOUNS = { error: 'error', warning: 'warning', info: 'remark' };

export function diagnosis(summary: AuditSummary): Markup {
  const { findingCounts, sinceLast, counts } = summary;
  const worst = summary.causes.filter(({ severity }) => severity !== 'info').slice(0, HEADLINES);
  const tallies = SEVERITIES.map(
    (severity) =>
      html`<li class="badge ${findingCounts[severity] > 0 && severity}">${counted(findingCounts[severity], NOUNS[severity])}</li>`,
  );
  const headlines = worst.map(
    ({ id, title, count, severity }) =>
      html`<li><span class="badge ${severity}">${severity}</span><a href="#cause-${id}">${title}</a><span class="count">${counted(count, 'finding')}</span></li>`,
  );
  return html`<header>
<p class="masthead"><span><b>Search audit</b> of ${summary.site}</span><time datetime="${summary.auditedAt}">${longDate(summary.auditedAt)}</time></p>
<h1>${summary.diagnosis}</h1>
<ul class="tallies">${tallies}${sinceLast && html`<li><a href="#changes">${formatCount(sinceLast.new)} new and ${formatCount(sinceLast.fixed)} fixed since the last audit</a></li>`}</ul>
${counts.closedToAnEngine > 0 && html`<p class="notice">Of the indexable pages, ${counted(counts.closedToAnEngine, 'is', 'are')} closed to Googlebot or Bingbot by a rule for that engine.</p>`}
${!summary.complete && html`<p class="notice">The crawl may have missed pages.${summary.notes.length > 0 && html` See <a href="#notes">the limits of this audit</a>.`}</p>`}
${worst.length > 0 ? html`<div class="card start"><h2>Start here</h2><ol>${headlines}</ol></div>` : html`<p class="card verdict good">The audit found no error and no warning.</p>`}
<nav aria-label="Contents"><a href="#overview">Overview</a><a href="#findings">Findings</a><a href="#sections">Sections</a>${summary.notes.length > 0 && html`<a href="#notes">Limits</a>`}<a href="#pages">Pages</a></nav>
</header>`;
}

export const notes = (summary: AuditSummary): Markup | false =>
  summary.notes.length > 0 &&
  html`<section id="notes"><h2>Limits of this audit</h2>
<p class="lead">What could not be checked, and how far the evidence goes.</p>
<ul class="card notes">${summary.notes.map((note) => html`<li>${note}</li>`)}</ul></section>`;
