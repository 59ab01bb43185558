// What the log formats have in common.
import type { CrawlerHit, Engine } from '../../model/evidence.ts';
import { monthNumber, timeOf } from '../../text/dates.ts';

/** One line of a log. A junk request has a status, but may lack a method and a target. */
export interface LoggedRequest {
  method: string | undefined;
  target: string | undefined;
  status: number;
  agent: string | undefined;
  host: string | undefined;
  timeMs: number | undefined;
}

const LOCAL_TIME = /^(\d\d?)\/([a-z]{3})\/(\d{4})[: ](\d\d):(\d\d):(\d\d)(?:\.\d+)?(?: ?([+-]\d\d:?\d\d))?$/i;
const ISO_TIME = /^(\d{4})-(\d\d)-(\d\d)[T ](\d\d):(\d\d):(\d\d)(?:\.\d+)? ?(Z|[+-]\d\d:?\d\d)?$/;

/** Reads `10/Oct/2024:13:55:36 +0200` or ISO 8601. A time without a zone is UTC, as in W3C logs. */
export function parseLogTime(text: string): number | undefined {
  const local = LOCAL_TIME.exec(text);
  if (local) return timeOf([local[3], monthNumber(local[2] ?? ''), local[1], local[4], local[5], local[6]], local[7]);
  const iso = ISO_TIME.exec(text);
  return iso ? timeOf(iso.slice(1, 7), iso[7]) : undefined;
}

export const parseStatus = (text = ''): number | undefined => (/^\d{3}$/.test(text) ? Number(text) : undefined);

/** The method and target of `GET /path HTTP/1.1`. Some clients leave spaces in the target. */
export function splitRequestLine(line: string): [method?: string, target?: string] {
  const start = line.indexOf(' ');
  const end = line.lastIndexOf(' HTTP/');
  return start < 0 ? [] : [line.slice(0, start), line.slice(start + 1, end > start ? end : undefined)];
}

/** Google's and Bing's other agents lack these words, or imitate them with "like Googlebot". */
function engineOf(agent: string): Engine | undefined {
  const name = /(?:^|compatible;[ +]?)(googlebot|bingbot)\/\d/i.exec(agent)?.[1];
  if (!name || /adidxbot|BingPreview|AdsBot|InspectionTool|Storebot/i.test(agent)) return undefined;
  return name.toLowerCase() === 'googlebot' ? 'Googlebot' : 'Bingbot';
}

/** The request as a hit, if a page crawler asked for a page. */
export function toHit({
  method,
  target = '',
  status,
  agent = '',
  host: loggedHost,
  timeMs,
}: LoggedRequest): CrawlerHit | undefined {
  const engine = method === 'GET' || method === 'HEAD' ? engineOf(agent) : undefined;
  if (!engine) return undefined;
  const absolute = /^https?:\/\/(?:[^/?@]*@)?([^/?]*)\/?/i.exec(target);
  const path = absolute ? `/${target.slice(absolute[0].length)}` : target;
  if (!path.startsWith('/')) return undefined;
  const host = (absolute?.[1] ?? loggedHost)?.replace(/:\d{1,5}$/, '').toLowerCase();
  // nginx calls its default server `_`.
  const isKnown = host && host !== '-' && host !== '_';
  return { engine, path, host: isKnown ? host : undefined, status, timeMs };
}
