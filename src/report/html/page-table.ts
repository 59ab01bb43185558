// The frame of the page table. The browser fills in its rows.
import type { AuditSummary } from '../../model/audit.ts';
import { counted, formatCount, shorten } from '../../model/text.ts';
import { REASON_LABELS } from '../browser/rows.ts';
import type { Selection } from './embedded.ts';
import { CAUSES_SHOWN } from './findings.ts';
import { html, type Markup } from './markup.ts';

const OPTION_CHARS = 80;

const option = (value: string, label: string): Markup =>
  html`<option value="${value}">${shorten(label, OPTION_CHARS)}</option>`;

const header = (column: string, label: string, className = ''): Markup =>
  html`<th data-column="${column}" class="${className}"${column === 'url' && html` aria-sort="ascending"`}><button type="button">${label}</button></th>`;

const filters = ({ reasons, causes, sinceLast }: AuditSummary): Markup =>
  html`<select id="filter" aria-label="Pages to show">${[
    option('', 'All pages'),
    option('findings', 'With findings'),
    sinceLast && option('new', 'With new findings'),
    option('indexable', 'Indexable'),
    option('not-indexable', 'Cannot be indexed'),
    option('unlisted', 'Indexable, not in the sitemap'),
  ]}
<optgroup label="By verdict">${reasons.map(({ reason }) => option(`reason:${reason}`, REASON_LABELS[reason]))}</optgroup>
<optgroup label="By cause">${causes.slice(0, CAUSES_SHOWN).map(({ id, title, detail }) => option(`cause:${id}`, detail ? `${title}: ${detail}` : title))}</optgroup></select>`;

export const pageTable = (summary: AuditSummary, { omitted, limits }: Selection, origin: string): Markup =>
  html`<section id="pages" tabindex="-1"><h2>Pages</h2>
${omitted.pages > 0 && html`<p class="notice">To stay quick, this table holds ${counted(limits.pages, 'page')}, chosen with faults first, and leaves out ${formatCount(omitted.pages)}. pages.csv has them all.</p>`}
${omitted.findings > 0 && html`<p class="notice">This table leaves out the ${counted(omitted.findings, 'least severe finding')}. findings.csv has them all.</p>`}
<p class="lead" id="table-notice">The page table needs a recent browser with scripts on. pages.csv has the same rows.</p>
<div id="page-browser" data-origin="${origin}" hidden><p class="lead screen">Choose a page to see why it can or cannot be indexed.</p>
<div class="controls"><input id="search" type="search" placeholder="Search URLs and titles" aria-label="Search URLs and titles">${filters(summary)}</div>
<div class="card flush"><table class="list"><thead><tr>${[
    header('url', 'Page'),
    header('verdict', 'Verdict'),
    header('status', 'Status', 'number wide'),
    header('sitemap', 'Sitemap', 'number wide'),
    header('depth', 'Clicks', 'number wide'),
    header('links', 'Links in', 'number wide'),
    header('findings', 'Findings', 'number'),
  ]}</tr></thead><tbody id="rows"></tbody></table></div>
<div class="pager"><span id="range" role="status"></span><button type="button" id="previous">Previous</button><button type="button" id="next">Next</button></div></div>
<dialog id="explanation" aria-labelledby="explanation-title"><div class="dialog-head"><h2 id="explanation-title"></h2><button type="button" id="close">Close</button></div><div id="explanation-body"></div></dialog></section>`;
