import { loginOf } from '../fetch/request-plan.ts';
import { withServices } from '../fetch/services.ts';
import type { Context } from '../model/context.ts';
import type { SitetrawlError } from '../model/errors.ts';
import type { CrawlResult } from '../model/result.ts';
import { counted, formatCount } from '../model/text.ts';
import type { CrawlSettings } from '../settings/options.ts';

/** How one site's run ended. */
export interface SiteRun {
  result: CrawlResult;
  error?: SitetrawlError;
  exitCode: number;
}

/** A run as `--json` and the webhook give it. */
export const siteRunJson = ({ result, error, exitCode }: SiteRun): object => ({
  ...result,
  exitCode,
  error: error && { code: error.code, message: error.message },
});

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

/** Slack reads `<...>` as a link or a mention, and a site's text must stay text. */
const escapeForChat = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

function isDue({ result, exitCode }: SiteRun, when: CrawlSettings['webhookOn']): boolean {
  if (when === 'always') return true;
  if (exitCode !== 0) return when !== 'success';
  return when === 'success' || (when === 'change' && result.added + result.changed + result.removed > 0);
}

/** Posts the run if the settings ask for it. Gives a warning when that fails. */
export async function callWebhook(
  run: SiteRun,
  settings: CrawlSettings,
  context: Context,
): Promise<string | undefined> {
  if (settings.webhook === undefined || settings.dryRun || !isDue(run, settings.webhookOn)) return undefined;
  const { result, exitCode } = run;
  const url = new URL(settings.webhook.replace(/(?:\{|%7B)exit(?:\}|%7D)/g, String(exitCode)));
  const text = escapeForChat([`sitetrawl, ${result.site}: ${headline(run)}`, ...result.warnings].join('\n'));
  const login = loginOf(url);
  const headers = {
    'content-type': 'application/json',
    ...(login && { authorization: `Basic ${Buffer.from(login).toString('base64')}` }),
  };
  const body = JSON.stringify({ text, ok: exitCode === 0, ...siteRunJson(run) });
  const reply = await withServices(settings, context, (call) => call({ method: 'POST', url: url.href, headers, body }));
  if (reply.kind === 'reply' && reply.status < 300) return undefined;
  // The rest of a webhook's address is its secret.
  return `The webhook at ${url.host} was not told: ${reply.kind === 'reply' ? `HTTP ${reply.status}` : reply.message}. Check --webhook.`;
}
