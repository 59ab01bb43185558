// `sitetrawl worker`: gives the queue's jobs an HTTP client, a browser and this machine's secrets.
import type { SiteOpener } from '../cluster/job-handler.ts';
import { headersFor } from '../cluster/site-headers.ts';
import { serveQueue } from '../cluster/worker.ts';
import { createVisitor } from '../crawl/visit.ts';
import { Browser } from '../fetch/browser/browser.ts';
import { readCertificates } from '../fetch/dispatcher.ts';
import { HttpClient } from '../fetch/http-client.ts';
import { loginOf, proxiesOf, siteHeadersOf } from '../fetch/request-plan.ts';
import { type Context, createReporter, type Environment } from '../model/context.ts';
import { usageError } from '../model/errors.ts';
import type { RequestStats } from '../model/pace.ts';
import type { Reporter } from '../model/result.ts';
import type { Visitor } from '../model/visit.ts';
import type { WorkerSettings } from '../settings/worker.ts';

/** The worker's settings for one origin, with the address of its config entry, which may hold a login. */
export type SettingsForSite = (origin: string) => WorkerSettings & { url?: URL };

const networkSettingsOf = ({ ca, proxy }: WorkerSettings, env: Environment) => ({
  ca: ca === undefined ? undefined : readCertificates(ca),
  proxies: proxiesOf(proxy, env),
});

/** Each visit carries the bytes that came since the last one, so that those of a rendered page's scripts count too. */
function reportingBytes(visit: Visitor, stats: RequestStats): Visitor {
  let reported = 0;
  return async (task, cookie) => {
    const result = await visit(task, cookie);
    const bytes = stats.bytes - reported;
    reported = stats.bytes;
    return { ...result, bytes };
  };
}

export async function runWorker(
  settings: WorkerSettings,
  settingsForSite: SettingsForSite,
  context: Context & { signal: AbortSignal },
): Promise<void> {
  const { queue: queueUrl, concurrency } = settings;
  const { env, signal } = context;
  if (queueUrl === undefined)
    throw usageError('A worker needs --queue or SITETRAWL_QUEUE, such as redis://queue.example.com:6379.');
  // A wrong --ca or proxy should show now, not at the first job.
  const { ca } = networkSettingsOf(settings, env);
  const reporter: Reporter = createReporter(context);
  const browser = new Browser({ executable: settings.browser, env });

  const openSite: SiteOpener = async ({ setup, headerNames, timeoutMs, userAgent, insecure }, waitForPermit) => {
    const { origin } = setup.parseOptions.site;
    const own = settingsForSite(origin);
    const ownHeaders = siteHeadersOf({ header: own.header, auth: own.auth ?? (own.url && loginOf(own.url)) });
    const siteHeaders = headersFor(origin, headerNames, ownHeaders);
    const client = new HttpClient(origin, {
      timeoutMs,
      userAgent,
      insecure,
      siteHeaders,
      ...networkSettingsOf(own, env),
    });
    const visit = await createVisitor(setup, { client, waitForPermit, browser, timeoutMs });
    return { visit: reportingBytes(visit, client.stats), close: () => client.close() };
  };

  try {
    await serveQueue({ queue: { url: queueUrl, ca }, concurrency, openSite }, signal, reporter);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await browser.close();
  }
}
