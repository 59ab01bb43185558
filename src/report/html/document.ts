// audit.html: one file that needs no network. All but the page table reads without scripts.
import type { AuditData } from '../../model/audit.ts';
import { VERSION } from '../../model/product.ts';
import { loadAssets } from './assets.ts';
import { diagnosis, notes } from './diagnosis.ts';
import { embeddedRows, selectPages } from './embedded.ts';
import { changes, findings } from './findings.ts';
import { html } from './markup.ts';
import { overview, sectionHealth } from './overview.ts';
import { pageTable } from './page-table.ts';

export function* auditHtml(data: AuditData): Iterable<string> {
  const { summary } = data;
  const origin = URL.canParse(summary.site) ? new URL(summary.site).origin : summary.site;
  const { style, script, policy } = loadAssets();
  const selection = selectPages(data);
  yield html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${{ source: policy }}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex"><meta http-equiv="x-dns-prefetch-control" content="off">
<title>Search audit of ${summary.site}</title>
<style>${{ source: style }}</style></head>
<body><main>${diagnosis(summary)}
${overview(summary)}
${findings(data, origin)}
${changes(data, origin)}
${sectionHealth(summary)}
${notes(summary)}
${pageTable(summary, selection, origin)}</main>
<footer>Made by sitetrawl ${VERSION}. “Indexable” means that the crawl found nothing to keep a page out of search. Each search engine still chooses what it lists.</footer>
`.source;
  yield* embeddedRows(data, selection);
  yield `<script type="module">${script}</script></body></html>\n`;
}
