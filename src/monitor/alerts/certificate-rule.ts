// When the site's certificate raises an alert, and when that ends. Pure.
import type { NewAlert } from '../../model/alert.ts';
import { DAY_MS } from '../../model/limits.ts';
import { counted } from '../../model/text.ts';
import { dayOf } from '../times.ts';

const NOTICE_MS = 14 * DAY_MS;

export function certificateAlert(origin: string, endsAtMs: number | undefined, nowMs: number): NewAlert | undefined {
  if (endsAtMs === undefined || endsAtMs - nowMs > NOTICE_MS) return undefined;
  const days = Math.round((endsAtMs - nowMs) / DAY_MS);
  const left = days === 0 ? 'within a day' : `in ${counted(days, 'day')}`;
  const when = endsAtMs < nowMs ? `ended on ${dayOf(endsAtMs)}` : `ends on ${dayOf(endsAtMs)}, ${left}`;
  const message = `The certificate of ${new URL(origin).host} ${when}. Renew it.`;
  return { kind: 'certificate', message, urls: [`${origin}/`], size: 0 };
}

/** A run that saw no certificate on an https site, as through workers, leaves the alert open. */
export function certificateAlertEnd(origin: string, endsAtMs: number | undefined, nowMs: number): string | undefined {
  if (origin.startsWith('http:')) return 'The site is no longer crawled over https.';
  if (endsAtMs === undefined || endsAtMs - nowMs <= NOTICE_MS) return undefined;
  return `The certificate was renewed, and now ends on ${dayOf(endsAtMs)}.`;
}
