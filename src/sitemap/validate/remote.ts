// A sitemap on the web, with the parts that its index names.
import type { Download, Downloader } from '../../fetch/download.ts';
import { adviceOn, fetchRobots, type RobotsFile } from '../../fetch/robots-file.ts';
import { describeFailure } from '../../model/answers.ts';
import { failure } from '../../model/errors.ts';
import { quoted } from '../../model/problem-list.ts';
import { fetchSitemaps } from '../read/published.ts';
import { checkFile, type FileCheck, namesAny } from './file-check.ts';

function explainFailedDownload(download: Exclude<Download, { kind: 'file' }>): { cause: string; fix: string } {
  if (download.kind === 'endless-redirect')
    return { cause: 'its redirects lead nowhere', fix: 'Make the address answer with the file itself.' };
  const isMissing = download.kind === 'http-error' && [404, 410].includes(download.status);
  const fix = isMissing ? 'Correct the address, or upload the file.' : adviceOn(download);
  return { cause: describeFailure(download), fix };
}

export async function checkRemote(start: URL, download: Downloader, signal: AbortSignal): Promise<FileCheck[]> {
  const checks = new Map<string, FileCheck>();
  const robotsFiles = new Map<string, RobotsFile>();
  const robotsOf = async (origin: string): Promise<RobotsFile> => {
    const known = robotsFiles.get(origin) ?? (await fetchRobots(origin, download));
    robotsFiles.set(origin, known);
    return known;
  };
  const withIndexes = (url?: string): string[] => (url ? [url, ...withIndexes(checks.get(url)?.result.index)] : []);

  for await (const { url, index, download: fetched, events } of fetchSitemaps([start.href], download)) {
    signal.throwIfAborted();
    if (fetched.kind === 'file') {
      const names = [url, fetched.url, ...withIndexes(index)];
      const isNamedInRobots = async (origin: string | undefined): Promise<boolean> =>
        origin !== undefined && namesAny((await robotsOf(origin)).rules, names);
      checks.set(url, await checkFile(events, { file: url, index, url: fetched.url, isNamedInRobots }));
      continue;
    }
    const { cause, fix } = explainFailedDownload(fetched);
    const parent = checks.get(index ?? '');
    if (!parent) throw failure(`Cannot fetch ${url}: ${cause}. ${fix}`);
    const message = `The part ${quoted(url)} cannot be fetched: ${cause}.`;
    parent.partProblems.error('part-missing', parent.parts.get(url) ?? 1, message, fix);
  }
  return [...checks.values()];
}
