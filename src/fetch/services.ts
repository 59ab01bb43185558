import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '../model/context.ts';
import { MIB, SECOND_MS } from '../model/limits.ts';
import { firstHeader, type Reply } from '../model/reply.ts';
import type { CallService } from '../model/service.ts';
import type { RequestSettings } from '../settings/options.ts';
import { parseRetryAfterMs } from '../text/dates.ts';
import { rawPathOf } from '../url/normalise.ts';
import { createDispatcher } from './dispatcher.ts';
import { exchange } from './exchange.ts';
import { USER_AGENT } from './http-client.ts';
import { planRequests } from './request-plan.ts';

const WHOLE_REPLY = { maxBytes: 64 * MIB };
const FIRST_DELAY_MS = 500;
const MAX_WAIT_MS = 30 * SECOND_MS;
/** `--timeout` is set with pages in mind, and a service may be given a large upload. */
const MIN_TIMEOUT_MS = 30 * SECOND_MS;
const TIMEOUT_MS_PER_MIB = 10 * SECOND_MS;

const isBusy = ({ status }: Reply): boolean => status === 408 || status === 429 || status >= 500;

/**
 * Runs `work` with a way to call services. They get the proxy and `--ca`, but never the site's login or
 * `--insecure`.
 */
export async function withServices<Result>(
  settings: RequestSettings,
  { env, signal }: Context,
  work: (call: CallService) => Promise<Result>,
): Promise<Result> {
  const { client, retries } = planRequests(settings, env);
  const timeoutMs = Math.max(client.timeoutMs, MIN_TIMEOUT_MS);
  const dispatcher = createDispatcher({ timeoutMs, proxies: client.proxies, ca: client.ca });
  const close = (): Promise<void> => dispatcher.destroy();

  const call: CallService = async ({ method, url, headers, body }, isTransient) => {
    const target = new URL(url);
    const request = {
      origin: target.origin,
      path: rawPathOf(target),
      method,
      body,
      headers: { 'user-agent': USER_AGENT, ...headers },
    };
    const deadlineMs = timeoutMs + Math.floor((body?.length ?? 0) / MIB) * TIMEOUT_MS_PER_MIB;
    for (let attempt = 0; ; attempt++) {
      const result = await exchange(dispatcher, request, () => WHOLE_REPLY, { timeoutMs: deadlineMs });
      signal?.throwIfAborted();
      const shouldRetry = result.kind === 'failure' ? result.retryable : isBusy(result) || isTransient?.(result);
      const askedMs =
        result.kind === 'reply' ? parseRetryAfterMs(firstHeader(result.headers, 'retry-after'), Date.now()) : undefined;
      if (!shouldRetry || attempt >= retries || (askedMs ?? 0) > MAX_WAIT_MS) return result;
      await sleep(askedMs ?? Math.min(MAX_WAIT_MS, FIRST_DELAY_MS * 2 ** attempt), undefined, { signal });
    }
  };

  signal?.addEventListener('abort', close);
  try {
    return await work(call);
  } finally {
    signal?.removeEventListener('abort', close);
    await close();
  }
}
