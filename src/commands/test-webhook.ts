// `sitetrawl test-webhook`: posts a test message to each webhook.
import { type Context, interruptible } from '../model/context.ts';
import { usageError } from '../model/errors.ts';
import type { Delivery } from '../model/result.ts';
import { postTest, type WebhookSettings } from '../monitor/webhook.ts';

/** An address that several of `allSettings` share gets one message. */
export async function testWebhooks(
  allSettings: (Omit<WebhookSettings, 'webhook'> & { webhook?: string })[],
  context: Context,
): Promise<Delivery[]> {
  const byAddress = new Map(allSettings.map((settings) => [settings.webhook, settings]));
  const deliveries: Delivery[] = [];
  for (const [webhook, settings] of byAddress) {
    if (webhook === undefined) continue;
    const warning = await interruptible(context, () => postTest({ ...settings, webhook }, context));
    deliveries.push({
      target: new URL(webhook).host,
      ok: !warning,
      message: warning ?? 'the test message was accepted',
    });
  }
  if (deliveries.length === 0)
    throw usageError('There is no webhook to test. Give --webhook URL, or set webhook in the config file.');
  return deliveries;
}
