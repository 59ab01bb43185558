// The top of the report: whether wanted pages are being lost, and what to do first.
import { type AuditSummary, type Cause, SEVERITIES } from '../../model/audit.ts';
import { counted, formatCount } from '../../model/text.ts';
import { html, longDate, type Markup, sentence, tableLink } from './markup.ts';

const STEPS_SHOWN = 3;

const NOUNS = { error: 'error', warning: 'warning', info: 'remark' };

/** The answer in one sentence. It claims no more than the audit could see. */
export function headline({ counts, findingCounts, complete }: AuditSummary): { text: string; tone: string } {
  const { found, indexable, unchecked, wantedLost } = counts;
  if (found === unchecked) return { text: 'The audit could not check any page of this site.', tone: 'unknown' };
  if (indexable === 0 && unchecked === 0) return { text: 'Google cannot index any page of this site.', tone: 'bad' };
  if (wantedLost > 0)
    return { text: `Google cannot index ${counted(wantedLost, 'page')} that you want in search.`, tone: 'bad' };
  const sawAll = complete && unchecked === 0;
  const answer = sawAll
    ? 'No page that you want in search is being lost'
    : 'No wanted page that was checked is being lost';
  if (findingCounts.error > 0)
    return {
      text: `${answer}, but ${counted(findingCounts.error, 'error needs', 'errors need')} fixing.`,
      tone: 'closed',
    };
  if (findingCounts.warning > 0)
    return {
      text: `${answer}, but ${counted(findingCounts.warning, 'warning deserves', 'warnings deserve')} a look.`,
      tone: 'closed',
    };
  return { text: `${answer}.`, tone: sawAll ? 'good' : 'unknown' };
}

/** Such as `12 wanted pages, 340 clicks`. Empty for a cause that keeps no wanted page out. */
export function costWords({ cost }: Cause): string {
  if (cost.pages === 0) return '';
  return counted(cost.pages, 'wanted page') + (cost.clicks > 0 ? `, ${counted(cost.clicks, 'click')}` : '');
}

function step(cause: Cause, isFirst: boolean): Markup {
  const { id, severity, title, detail, fix, count } = cause;
  const cost = costWords(cause);
  return html`<li><span class="badge ${severity}">${severity}</span><div><a href="#cause-${id}">${title}</a>${detail && html`<small>${sentence(detail)}</small>`}</div>
<span class="count">${cost ? `costs ${cost}` : counted(count, 'finding')}</span>${isFirst && html`<p>${sentence(fix)}</p>`}</li>`;
}

/** The causes to act on, in order. Two causes with the same detail and cost need one fix, so they are one step. */
export function firstSteps(causes: Cause[]): Cause[] {
  const actionable = causes.filter((cause) => cause.severity !== 'info' || costWords(cause) !== '');
  // Lost traffic is a symptom, so it is left out when the next cause explains most of the lost clicks.
  const isSymptom = ({ rule, cost }: Cause, next?: Cause) =>
    rule === 'lost-traffic' && 2 * (next?.cost.clicks ?? 0) > cost.clicks;
  const byChange = new Map<string, Cause>();
  for (const [index, cause] of actionable.entries()) {
    const change = cause.detail && costWords(cause) ? `${cause.detail} ${costWords(cause)}` : String(cause.id);
    if (!byChange.has(change) && !isSymptom(cause, actionable[index + 1])) byChange.set(change, cause);
  }
  return [...byChange.values()].slice(0, STEPS_SHOWN);
}

function steps({ causes, counts }: AuditSummary): Markup {
  const [first, ...next] = firstSteps(causes);
  if (!first) {
    const advice =
      counts.unchecked > 0 || counts.found === 0
        ? 'Not all was checked, so read its limits below.'
        : 'There is nothing to fix.';
    return html`<p class="card">The audit found no error and no warning. ${advice}</p>`;
  }
  const later = next.map((cause) => step(cause, false));
  return html`<div class="card start"><h2>Do this first</h2><ul class="first">${step(first, true)}</ul>
${later.length > 0 && html`<h2>Then</h2><ul>${later}</ul>`}</div>`;
}

/** What the headline rests on, and what it leaves open. */
function wantedNote({ counts }: AuditSummary): Markup {
  const { wantedLost, clicksLost = 0, closed } = counts;
  const rule = 'A page counts as wanted if, for example, the sitemap lists it or it had clicks.';
  if (wantedLost > 0) {
    const clicks =
      clicksLost > 0 &&
      `${wantedLost === 1 ? 'The lost page' : 'The lost pages'} had ${counted(clicksLost, 'click')} from Google. `;
    return html`${clicks}${tableLink('wanted-lost', wantedLost === 1 ? 'See the page.' : `See the ${formatCount(wantedLost)} pages.`)} ${rule}`;
  }
  const check =
    closed > 0 &&
    html` The site closes ${counted(closed, 'other page')} to Google, which is fine if you meant it. ${tableLink('closed', 'Check which.')}`;
  return html`${rule}${check}`;
}

function tallies({ findingCounts, sinceLast }: AuditSummary): Markup {
  const badges = SEVERITIES.map(
    (severity) =>
      html`<li class="badge ${findingCounts[severity] > 0 && severity}">${counted(findingCounts[severity], NOUNS[severity])}</li>`,
  );
  const changes =
    sinceLast &&
    html`<li><a href="#changes">${formatCount(sinceLast.new)} new and ${formatCount(sinceLast.fixed)} fixed since the ${sinceLast.isBaseline ? 'baseline' : 'last audit'}</a></li>`;
  return html`<ul class="tallies">${badges}${changes}</ul>`;
}

export function diagnosis(summary: AuditSummary, shownSite: string, closedToBing: number): Markup {
  const { text, tone } = headline(summary);
  const hasNotes = summary.notes.length > 0;
  return html`<header>
<p class="masthead"><span><b>Search audit</b> of ${shownSite}</span><time datetime="${summary.auditedAt}">${longDate(summary.auditedAt)}</time></p>
<h1 class="verdict ${tone}">${text}</h1>
<p class="diagnosis">${summary.diagnosis}.</p>
<p class="lead wanted">${wantedNote(summary)}</p>
${steps(summary)}
${closedToBing > 0 && html`<p class="notice">Bing cannot index ${counted(closedToBing, 'page')} that Google can. ${tableLink('verdict:closed-to-bing', 'See which.')}</p>`}
${!summary.complete && html`<p class="notice">The crawl may have missed pages.${hasNotes && html` See <a href="#notes">the limits of this audit</a>.`}</p>`}
<div class="contents">${tallies(summary)}
<nav aria-label="Contents"><a href="#overview">Overview</a><a href="#findings">Findings</a><a href="#sections">Sections</a>${hasNotes && html`<a href="#notes">Limits</a>`}<a href="#pages"><b>Look up a page</b></a></nav></div>
</header>`;
}

export const notes = (summary: AuditSummary): Markup | false =>
  summary.notes.length > 0 &&
  html`<section id="notes" tabindex="-1"><h2>Limits of this audit</h2>
<p class="lead">What could not be checked, and how far the evidence goes.</p>
<ul class="card notes">${summary.notes.map((note) => html`<li>${sentence(note)}</li>`)}</ul></section>`;
