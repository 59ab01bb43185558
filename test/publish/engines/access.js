// Real calls to the stand-ins, with one retry.
import { expect, onTestFinished } from 'vitest';
import { withServices } from '../../../src/fetch/services.ts';
import { REQUEST_OPTIONS } from '../../../src/settings/options.ts';
import { resolveSettings } from '../../../src/settings/resolve.ts';

export const SITE = 'https://www.example.com/';
export const SITEMAP = `${SITE}sitemap.xml`;

/** An `EngineAccess` that lasts until the test ends. */
export function accessTo(env) {
  const settings = { ...resolveSettings(REQUEST_OPTIONS), retries: 1 };
  return new Promise((give, fail) => {
    withServices(
      settings,
      { env },
      (call) =>
        new Promise((close) => {
          onTestFinished(() => close());
          give({ env, call });
        }),
    ).catch(fail);
  });
}

/** `reply`, asking to be retried at once. */
export const promptly = (reply) => ({ ...reply, headers: { 'retry-after': '0' } });

/** The error that `work` throws. */
export async function errorOf(work) {
  try {
    await work();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown.');
}

export const saying = (code, pattern) => ({ code, message: expect.stringMatching(pattern) });
