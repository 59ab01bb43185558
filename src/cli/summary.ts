// The closing summary of a crawl.
import type { Changes, CrawlResult, LeftOut } from '../model/result.ts';
import { counted, formatCount, shorten } from '../model/text.ts';
import { deliveryLines } from './deliveries.ts';
import { type Line, line } from './terminal.ts';

const MAX_FILES_SHOWN = 6;
const MAX_CHANGES_SHOWN = 25;

export function fileLines(files: string[]): Line[] {
  const hidden = files.length - MAX_FILES_SHOWN;
  const shown = hidden > 1 ? [...files.slice(0, 3), `and ${formatCount(hidden)} more`, ...files.slice(-3)] : files;
  return shown.map((file, index) => `${index === 0 ? 'Wrote' : '     '} ${file}`);
}

export function leftOutLines(groups: LeftOut[]): Line[] {
  const countWidth = Math.max(...groups.map(({ count }) => formatCount(count).length));
  const reasonWidth = Math.max(...groups.map(({ reason }) => reason.length));
  return groups.flatMap(({ count, reason, example, evidence }): Line[] => {
    const label = `  ${formatCount(count).padStart(countWidth)} ${reason.padEnd(reasonWidth)}  `;
    return [
      `${label}${count > 1 ? 'such as ' : ''}${shorten(example, 120)}`,
      ['dim', ' '.repeat(label.length) + shorten(evidence, 160)],
    ];
  });
}

function changeLines({ added, changed, removed }: Changes): Line[] {
  const section = (title: string, urls: string[]): Line[] => {
    const more =
      urls.length > MAX_CHANGES_SHOWN
        ? [`  and ${formatCount(urls.length - MAX_CHANGES_SHOWN)} more, which --json lists`]
        : [];
    return urls.length === 0
      ? []
      : ['', `Would ${title}:`, ...urls.slice(0, MAX_CHANGES_SHOWN).map((url) => `  ${url}`), ...more];
  };
  const removals = removed.map(({ url, reason, evidence }) => `${url}  ${reason}: ${evidence}`);
  return [...section('add', added), ...section('change', changed), ...section('remove', removals)];
}

export function nextStep(sitemapUrl: string, { robotsTxt }: { robotsTxt?: string }): string {
  const declare = robotsTxt
    ? `publish ${robotsTxt} with it.`
    : `add this line to robots.txt:\n      Sitemap: ${sitemapUrl}`;
  return `Next: serve the sitemap at ${sitemapUrl}\n      and ${declare}`;
}

export function crawlSummary(result: CrawlResult, settings: { robotsTxt?: string }): Line[] {
  const { site, listed, added, changed, removed, leftOut, files, sitemapUrl, changes, seconds } = result;
  if (listed === 0) return [];
  const changeCounts =
    added === listed && removed === 0
      ? ''
      : `${formatCount(added)} added, ${formatCount(changed)} changed, ${formatCount(removed)} removed`;
  const lines = [
    line(
      ['bold', `${changes ? 'Would list' : 'Listed'} ${counted(listed, 'URL')}`],
      ` of ${site} (${seconds.toFixed(1)} s)`,
    ),
    ...(changeCounts ? [changeCounts] : []),
    ...fileLines(files),
  ];
  const leftOutCount = leftOut.reduce((sum, { count }) => sum + count, 0);
  if (leftOutCount > 0) lines.push('', `Left out ${counted(leftOutCount, 'URL')}:`, ...leftOutLines(leftOut));
  if (changes) lines.push(...changeLines(changes), '', 'This was a dry run: nothing was written.');
  if (result.publishing?.length) lines.push('', ...deliveryLines(result.publishing));
  else if (sitemapUrl) lines.push('', nextStep(sitemapUrl, settings));
  return lines;
}
