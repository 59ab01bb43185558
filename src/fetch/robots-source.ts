import type { RobotsSource } from '../robots/report.ts';
import type { Download, Downloader } from './download.ts';
import { fetchRobots, isOddRefusal, requireRobots } from './robots-file.ts';

/** Fetches a site's robots.txt. If the server gives no file, this says what crawlers will make of its answer. */
export async function fetchRobotsSource(
  origin: string,
  download: Downloader,
  signal?: AbortSignal,
): Promise<RobotsSource> {
  let answer: Download | undefined;
  const robots = await fetchRobots(origin, async (...request) => (answer = await download(...request)));
  signal?.throwIfAborted();
  const { url: file, bytes, error } = robots;
  // A network failure, a bot challenge or a firewall's refusal does not show what the site tells a search engine.
  if (error?.kind === 'failure' || error?.challenge || (error && isOddRefusal(error))) requireRobots(robots);
  if (answer?.kind === 'file') return { file, bytes, state: 'read' };
  const cause =
    answer?.kind === 'http-error' ? `The server answers HTTP ${answer.status}` : 'Its redirects lead nowhere';
  const effect = error
    ? 'Crawlers must then fetch nothing. Google stops for 12 hours, then uses its last good copy for 30 days. Make it answer 200 or 404.'
    : 'Crawlers take it that the site has no robots.txt, and may fetch everything.';
  return { file, bytes, state: error ? 'unavailable' : 'missing', meaning: `${cause}. ${effect}` };
}
