// Findings grouped by cause, and how they differ from the last audit's.
import type { AuditData, Cause, Finding, FixedFinding } from '../../model/audit.ts';
import { counted, formatCount } from '../../model/text.ts';
import { andMore, html, longDate, type Markup, tableLink, urlLink } from './markup.ts';

export const CAUSES_SHOWN = 200;
const CAUSES_OPEN = 3;
const EXAMPLES_SHOWN = 5;
const CHANGES_SHOWN = 10;

function examplesByCause(data: AuditData, causes: Cause[]): Map<number, Finding[]> {
  const examples = new Map(causes.map(({ id }): [number, Finding[]] => [id, []]));
  for (const finding of data.findings()) {
    const list = examples.get(finding.cause);
    if (list && list.length < EXAMPLES_SHOWN) list.push(finding);
  }
  return examples;
}

function causeCard(cause: Cause, examples: Finding[], isOpen: boolean, origin: string): Markup {
  const items = examples.map(
    ({ url, evidence }) => html`<li>${urlLink(url, origin)}<p class="evidence">${evidence}</p></li>`,
  );
  return html`<details class="cause" id="cause-${cause.id}"${isOpen && html` open`}>
<summary><span class="badge ${cause.severity}">${cause.severity}</span><span class="cause-title"><b>${cause.title}</b>${cause.newCount > 0 && html` <span class="badge new">${formatCount(cause.newCount)} new</span>`}${cause.detail && html`<small>${cause.detail}</small>`}</span><span class="count">${formatCount(cause.count)}</span></summary>
<div class="cause-body"><p class="fix"><b>Fix:</b> ${cause.fix}</p><ul class="urls">${items}</ul>
<p class="aside">${cause.count > examples.length && `And ${formatCount(cause.count - examples.length)} more, in findings.csv. `}Rule: <code>${cause.rule}</code> ${tableLink(`cause:${cause.id}`, 'Show in the page table')}</p></div></details>`;
}

export function findings(data: AuditData, origin: string): Markup {
  const { causes } = data.summary;
  const shown = causes.slice(0, CAUSES_SHOWN);
  const examples = examplesByCause(data, shown);
  const cards = shown.map((cause, index) =>
    causeCard(cause, examples.get(cause.id) ?? [], index < CAUSES_OPEN && cause.severity !== 'info', origin),
  );
  const body = html`<p class="lead">${counted(causes.length, 'cause')}, worst first. An error keeps a page out of search or makes the sitemap wrong, a warning makes that likely, and a remark marked “info” is often intended.</p>
<div class="card flush">${cards}</div>${andMore(causes.length - shown.length, 'audit.json')}`;
  return html`<section id="findings"><h2>Findings</h2>${causes.length > 0 ? body : html`<p class="lead">There are none.</p>`}</section>`;
}

function firstFew<Item>(items: Iterable<Item>, wanted: (item: Item) => boolean): Item[] {
  const few: Item[] = [];
  for (const item of items) if (wanted(item) && few.push(item) === CHANGES_SHOWN) break;
  return few;
}

export function changes(data: AuditData, origin: string): Markup | false {
  const { sinceLast } = data.summary;
  if (!sinceLast) return false;
  const added = firstFew(data.findings(), ({ isNew }) => isNew);
  const fixed = firstFew(data.fixed(), () => true);
  const list = (items: FixedFinding[]) =>
    html`<ul class="urls">${items.map(({ url, rule, evidence }) => html`<li>${urlLink(url, origin)} <code>${rule}</code><p class="evidence">${evidence}</p></li>`)}</ul>`;
  return html`<section id="changes"><h2>Since the last audit</h2><p class="lead">Compared with ${longDate(sinceLast.auditedAt)}.</p>
<div class="pair"><div class="card"><h3>${counted(sinceLast.new, 'new finding')}</h3>${list(added)}${andMore(sinceLast.new - added.length, 'findings.csv')}${added.length > 0 && tableLink('new', 'Show in the page table')}</div>
<div class="card"><h3>${formatCount(sinceLast.fixed)} fixed</h3>${list(fixed)}${sinceLast.fixed > fixed.length && html`<p class="aside">And ${formatCount(sinceLast.fixed - fixed.length)} more.</p>`}</div></div></section>`;
}
