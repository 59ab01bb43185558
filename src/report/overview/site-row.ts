// One site in the overview: its figures, why it needs attention, and its recent changes.

import { relative, sep } from 'node:path';
import type { Concern, SiteOverview } from '../../model/overview.ts';
import { REASONS } from '../../model/reasons.ts';
import type { UrlEvent } from '../../model/record.ts';
import { counted, formatCount, shorten } from '../../model/text.ts';
import { html, type Markup, urlLink } from '../html/markup.ts';
import { trendLine } from './trend-line.ts';

const URLS_SHOWN = 3;
const MAX_MESSAGE_CHARS = 700;
const EVENT_TONES = { added: 'good', changed: 'plain', removed: 'bad' };

const TIME_FORMAT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' });

export const time = (timeMs: number): Markup =>
  html`<time datetime="${new Date(timeMs).toISOString()}">${TIME_FORMAT.format(timeMs)}</time>`;

function concernItem({ severity, label, message, since, urls }: Concern, base: string): Markup {
  const links = urls.slice(0, URLS_SHOWN).map((url) => html` ${urlLink(url, base)}`);
  const details = since !== undefined && html`<small>Since ${since}${links}</small>`;
  return html`<li><span class="badge ${severity}">${label}</span><p class="concern-text">${shorten(message, MAX_MESSAGE_CHARS)}${details}</p></li>`;
}

const eventRow = ({ atMs, path, event, reason, evidence = '' }: UrlEvent, base: string): Markup =>
  html`<tr><td>${time(atMs)}</td><td><span class="verdict ${EVENT_TONES[event]}">${event}</span></td><td>${urlLink(base + path, base)}${
    reason && html`<p class="evidence">${REASONS[reason].label}: ${shorten(evidence)}</p>`
  }</td></tr>`;

function recentChanges({ events, omittedEvents, base }: SiteOverview): Markup {
  if (events.length === 0) return html`<p class="site-changes">No changes in 30 days</p>`;
  return html`<details class="site-changes"><summary>${counted(events.length + omittedEvents, 'change')} in 30 days</summary>
<table><tbody>${events.map((event) => eventRow(event, base))}</tbody></table>
${omittedEvents > 0 && html`<p class="aside">${formatCount(omittedEvents)} more are not shown or searched. <code>sitetrawl explain URL</code> has the changes of any page.</p>`}</details>`;
}

/** A relative link still works when both folders are copied or served together. */
const hrefOf = (file: string, folder: string): string =>
  relative(folder, file).split(sep).map(encodeURIComponent).join('/');

export function siteRow(site: SiteOverview, folder: string): Markup {
  const { name, address, base, concerns, runs, listed, lastRun, nextRunMs, overdueMs, auditFile } = site;
  const lastRunNote = lastRun?.changes === 'none' ? 'no change' : lastRun?.changes;
  return html`<article class="site" data-address="${address}"${concerns.length === 0 && overdueMs !== undefined && html` data-overdue="${overdueMs}"`}>
<div class="site-columns"><h3><a class="url site-name" href="${address}" rel="noreferrer">${name}</a>${auditFile !== undefined && html` <a class="site-audit" href="${hrefOf(auditFile, folder)}">Audit</a>`}</h3>
${trendLine(runs)}
<p class="number site-listed"><span class="site-label">Listed </span>${listed === undefined ? '–' : formatCount(listed)}</p>
<p class="site-time"><span class="site-label">Last run </span>${lastRun ? html`${time(lastRun.atMs)}<small>${lastRun.outcome}${lastRunNote && `: ${lastRunNote}`}</small>` : 'never'}</p>
<p class="site-time"><span class="site-label">Next run </span>${nextRunMs === undefined ? 'no schedule' : time(nextRunMs)}</p></div>
<ul class="concerns">${concerns.map((concern) => concernItem(concern, base))}</ul>
${recentChanges(site)}</article>
`;
}
