// What the webhook says of a run, in words.
import type { Alert, StoredAlert } from '../model/alert.ts';
import type { SiteRun } from '../model/result.ts';
import { counted, formatCount } from '../model/text.ts';
import { dayOf } from './times.ts';

const URLS_SHOWN = 3;

function headline({ result, error }: SiteRun): string {
  if (error) return error.message;
  const failures = result.publishing?.filter(({ ok }) => !ok) ?? [];
  if (failures.length > 0) return `written, but not published. ${failures.map(({ message }) => message).join(' ')}`;
  if (result.listed === 0) return 'not finished yet';
  const changes = (['added', 'changed', 'removed'] as const).map(
    (change) => `${formatCount(result[change])} ${change}`,
  );
  return `${counted(result.listed, 'URL')} listed, ${changes.join(', ')}`;
}

/** An alert's message, and a few of its URLs on lines of their own. */
export const describeAlert = ({ message, urls }: Alert): string =>
  [message, ...urls.slice(0, URLS_SHOWN).map((url) => `  ${url}`)].join('\n');

/** An alert of an earlier run that the webhook did not get at the time. */
export function asLateAlert({ kind, message, urls, raisedMs, end }: StoredAlert): Alert {
  const ended = end ? ` and ended on ${dayOf(end.atMs)}` : '';
  return { kind, message: `Raised on ${dayOf(raisedMs)}${ended}: ${message}`, urls };
}

export function describeRun(run: SiteRun): string {
  const { site, alerts = [], ongoingAlerts = [], endedAlerts = [], warnings } = run.result;
  // Alerts come first, since a chat service's limit cuts the end off.
  const [first, ...rest] = [
    ...alerts.map((alert) => `ALERT: ${describeAlert(alert)}`),
    ...ongoingAlerts.map((alert) => `STILL FAILING: ${describeAlert(alert)}`),
    headline(run),
    ...endedAlerts.map(({ kind, message }) => `The ${kind} alert has ended. ${message}`),
    ...warnings,
  ];
  return [`sitetrawl, ${site}: ${first}`, ...rest].join('\n');
}
