// Decides whether a run is posted to the webhook, and posts it.
import { loginOf } from '../fetch/request-plan.ts';
import { withServices } from '../fetch/services.ts';
import type { Context } from '../model/context.ts';
import { EXIT } from '../model/exit-codes.ts';
import type { SiteRun } from '../model/result.ts';
import type { CrawlSettings, RequestSettings } from '../settings/options.ts';
import { hideSecrets } from '../url/actions.ts';
import { bodyOf, formatOf } from './webhook-formats.ts';
import { describeRun } from './webhook-text.ts';

export type WebhookSettings = RequestSettings & Pick<CrawlSettings, 'webhookFormat'> & { webhook: string };

/** A run as `--json` and the webhook give it. */
export const siteRunJson = ({ result, error, exitCode }: SiteRun): object => ({
  ...result,
  exitCode,
  error: error && { code: error.code, message: error.message },
});

export function isDue(
  { result, exitCode }: SiteRun,
  settings: WebhookSettings & Pick<CrawlSettings, 'webhookOn'>,
): boolean {
  const { webhook, webhookFormat, webhookOn } = settings;
  if (webhookOn === 'always') return true;
  if (webhookOn === 'success') return exitCode === EXIT.done;
  if (exitCode !== EXIT.done || result.alerts?.length || result.ongoingAlerts?.length) return true;
  const hasEndedAlert = Boolean(result.endedAlerts?.length);
  if (webhookOn === 'change') return hasEndedAlert || result.added + result.changed + result.removed > 0;
  // People in a channel want to hear that it is over, while a pager would take any call for another failure.
  return hasEndedAlert && formatOf(new URL(webhook), webhookFormat) !== 'json';
}

/** Gives a warning when the post fails. */
async function post(
  message: { text: string; fields: object; exitCode: number },
  settings: WebhookSettings,
  context: Context,
): Promise<string | undefined> {
  const url = new URL(settings.webhook.replace(/(?:\{|%7B)exit(?:\}|%7D)/g, String(message.exitCode)));
  const login = loginOf(url);
  const headers = {
    'content-type': 'application/json',
    ...(login && { authorization: `Basic ${Buffer.from(login).toString('base64')}` }),
  };
  const content = bodyOf(formatOf(url, settings.webhookFormat), url, hideSecrets(message.text), message.fields);
  const body = JSON.stringify(content, (_, value) => (typeof value === 'string' ? hideSecrets(value) : value));
  const reply = await withServices(settings, context, (call) => call({ method: 'POST', url: url.href, headers, body }));
  if (reply.kind === 'reply' && reply.status < 300) return undefined;
  // The rest of a webhook's address is its secret.
  return `The webhook at ${url.host} was not told: ${reply.kind === 'reply' ? `HTTP ${reply.status}` : reply.message}. Check --webhook.`;
}

export function postRun(run: SiteRun, settings: WebhookSettings, context: Context): Promise<string | undefined> {
  const fields = { ok: run.exitCode === EXIT.done, ...siteRunJson(run) };
  return post({ text: describeRun(run), fields, exitCode: run.exitCode }, settings, context);
}

export function postTest(settings: WebhookSettings, context: Context): Promise<string | undefined> {
  const text = 'sitetrawl: this is a test message. The webhook works.';
  return post({ text, fields: { ok: true, test: true }, exitCode: EXIT.done }, settings, context);
}
