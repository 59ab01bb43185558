// Each parser of ours, with the openings and the scraps from which awkward input is made for it.

import { readConsoleExport } from '../../dist/import/console/export.js';
import { listEntries } from '../../dist/import/lists/entries.js';
import { Notes } from '../../dist/import/lists/record.js';
import { listRecords } from '../../dist/import/lists/records.js';
import { readAccessLog } from '../../dist/import/logs/access-log.js';
import { createParser, parseReply } from '../../dist/page/parse-reply.js';
import { lintRobots } from '../../dist/robots/lint.js';
import { parseRobots } from '../../dist/robots/rules.js';
import { closestWord } from '../../dist/settings/suggest.js';
import { scanSitemap } from '../../dist/sitemap/read/scan.js';
import { SitemapChecker } from '../../dist/sitemap/validate/checker.js';

const SITE = 'https://example.com';
const URLSET = '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">';
const COMMON = [...' \t\n"\',;:=/.&#%?-0aé', '../', `${SITE}/a`];
const scraps = (text) => [...COMMON, ...text.split('|')];
const reader = await createParser({
  site: { origin: SITE },
  extras: ['images', 'alternates', 'videos', 'article', 'details'],
});

function parsePage(body) {
  const reply = { status: 200, headers: { 'content-type': 'text/html' }, body, waitedMs: 0, receivedAtMs: 0 };
  parseReply(`${SITE}/`, reply, reader);
}

export const PARSERS = {
  HTML: {
    openings:
      '|<a href="|<title>|<h1>|<script><!--|<script type="application/ld+json">|<svg>|<meta name=robots content="|<meta http-equiv=refresh content="|<img srcset="|<link href=a rel="'.split(
        '|',
      ),
    scraps: scraps(
      '<|>|</|<a |<div>|</div>|</nav>|<main>|<script>|<!--|-->|<![CDATA[|<picture>|<video>|<img src=a>|href=|&amp|[|{|">',
    ),
    parse: parsePage,
  },
  'content and dates': {
    openings:
      '|<main><h1>|<title>|<div class="|<time datetime="|<p class=date>|<p class=price>|<meta name=date content="|<link rel=canonical href="//'.split(
        '|',
      ),
    scraps: scraps(
      '<p>|<li>|<td>|<h2>|</h2>|<div>|</div>|<main>|<article>|<aside>|<a href=a>|</a>|<div class=comment>|<time datetime=2020-01-02>|</time>|<span class=updated>|5 May 2020|$1|@| - |&nbsp;|<!--$?-->|<!--/$-->|<template id=B:0></template>|<div id=S:0>|<template shadowrootmode=open>|">',
    ),
    parse: parsePage,
  },
  sitemap: {
    openings: ['', URLSET, `${URLSET}<url><loc>${SITE}/`, `${URLSET}<url><lastmod>`, '<rss><channel><item>'],
    scraps: scraps(
      '<|>|<url>|</url>|<loc>|</loc>|<x:y>|</loc></url>|</lastmod></url>|<!--|<![CDATA[|<?|&amp;|<!DOCTYPE',
    ),
    async parse(bytes) {
      const checker = new SitemapChecker({ nowMs: Date.now() });
      for await (const events of scanSitemap([bytes])) checker.take(events);
      checker.finish();
    },
  },
  'robots.txt': {
    openings: ['', 'User-agent: ', 'User-agent: *\nDisallow: /', 'Sitemap: '],
    scraps: scraps('*|$|User-agent: *\n|User-agent: a\n|Allow: /a\n|Disallow: /*a*b\n|Disalow: |Crawl-delay: 1\n'),
    parse(bytes) {
      parseRobots(bytes, SITE).decide(`${SITE}/${'a'.repeat(100)}`, 'Googlebot');
      lintRobots(bytes, closestWord);
    },
  },
  'URL list': {
    openings: ['', `${SITE}/`, `url,lastmod,priority\n${SITE}/a,`, `${SITE}/a\n`],
    scraps: scraps(`<|>|[|](|2024-03-05|03/04/2024|daily|www.|${SITE}/b\n`),
    async parse(bytes) {
      const open = (notes) => listRecords([bytes], { label: 'list', notes, onPart: () => {} });
      for await (const _ of listEntries(open, {}, new Notes()));
    },
  },
  'Search Console export': {
    openings: ['', `Top pages,Clicks,Impressions,CTR,Position\n${SITE}/a,`, 'URL,Last crawled\n'],
    scraps: scraps(`1,234|0.4%|2024-03-05|${SITE}/b,1,2,3%,4\n`),
    parse: (bytes) => readConsoleExport(bytes, 'Pages.csv'),
  },
  'access log': {
    openings: [
      '',
      '192.0.2.1 - - [15/Mar/2024:12:00:00 +0200] "GET /',
      '#Fields: date time cs-uri-stem sc-status\n',
      '{"',
    ],
    scraps: scraps('[|]|\\"|" 200 1 "|Googlebot|#Fields: |[15/Mar/2024:12:00:00 +0200]|{|}'),
    parse: (bytes) => readAccessLog([bytes], 'access.log', () => {}),
  },
};
