// Tells the webhook of a run, together with any alerts that it missed on earlier nights.
import type { StoredAlert } from '../model/alert.ts';
import type { Context } from '../model/context.ts';
import type { SiteRun } from '../model/result.ts';
import type { CrawlSettings } from '../settings/options.ts';
import { AlertTable, markAlertsSent } from '../store/alert-table.ts';
import { readRecord } from '../store/site-record.ts';
import { isDue, postRun, type WebhookSettings } from './webhook.ts';
import { asLateAlert } from './webhook-text.ts';

function unsentAlertsIn(stateFile: string): StoredAlert[] {
  try {
    return readRecord(stateFile, ({ db }) => new AlertTable(db).unsent()) ?? [];
  } catch {
    // The run has failed on this state too, and that failure must still be posted.
    return [];
  }
}

/** Gives a warning when the post fails. The alerts then stay unsent, and go out with the next run. */
export async function notify(
  run: SiteRun,
  stateFile: string | undefined,
  settings: CrawlSettings & WebhookSettings,
  context: Context,
): Promise<string | undefined> {
  // The run that holds the lock will post its own alerts.
  const unsent = run.error?.code === 'locked' || stateFile === undefined ? [] : unsentAlertsIn(stateFile);
  const fresh = run.result.alerts ?? [];
  const late = unsent.filter(({ message, end }) => end || !fresh.some((alert) => alert.message === message));
  const posted = { ...run, result: { ...run.result, alerts: [...fresh, ...late.map(asLateAlert)] } };
  if (!isDue(posted, settings)) return undefined;

  const warning = await postRun(posted, settings, context);
  const last = unsent.at(-1);
  if (!last || stateFile === undefined) return warning;
  if (warning) return `${warning} The next run posts the alerts again.`;
  markAlertsSent(stateFile, last.id);
  return undefined;
}
