import { withServices } from '../fetch/services.ts';
import { type Context, interruptible } from '../model/context.ts';
import type { SitemapStatus } from '../model/engines.ts';
import { messageOf, usageError } from '../model/errors.ts';
import { createBing } from '../publish/engines/bing.ts';
import { createGoogle } from '../publish/engines/google/client.ts';
import type { RequestSettings } from '../settings/options.ts';
import { parseSeed } from '../url/seed.ts';

export interface EngineStatus {
  engine: string;
  sitemaps: SitemapStatus[];
  error?: string;
}

const ENGINES = [
  { engine: 'google', variable: 'GOOGLE_APPLICATION_CREDENTIALS', create: createGoogle },
  { engine: 'bing', variable: 'SITETRAWL_BING_KEY', create: createBing },
];

/** What each engine that has credentials says of the site's sitemaps. */
export async function askStatus(
  url: string,
  settings: RequestSettings & { publicUrl?: string },
  context: Context,
): Promise<{ site: string; engines: EngineStatus[] }> {
  const site = settings.publicUrl ?? parseSeed(url).origin;
  const engines = ENGINES.filter(({ variable }) => context.env[variable]);
  if (engines.length === 0)
    throw usageError(`There is no engine to ask. Set ${ENGINES.map(({ variable }) => variable).join(' or ')}.`);
  const askAll = (): Promise<EngineStatus[]> =>
    withServices(settings, context, (call) => {
      const clients = engines.map(({ engine, create }) => ({ engine, client: create({ env: context.env, call }) }));
      return Promise.all(
        clients.map(async ({ engine, client }) => {
          try {
            return { engine, sitemaps: await client.status(`${site}/`) };
          } catch (error) {
            context.signal?.throwIfAborted();
            return { engine, sitemaps: [], error: messageOf(error) };
          }
        }),
      );
    });
  return { site, engines: await interruptible(context, askAll) };
}
