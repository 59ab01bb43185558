// `sitetrawl explain`: checks one URL live, and joins that to what the site's record knows.
import { followUrl } from '../audit/explain/explainer.ts';
import { Origins } from '../audit/explain/origins.ts';
import { addSuggestions } from '../audit/explain/suggestions.ts';
import type { CrawlPlan } from '../crawl/plan.ts';
import { type Context, createReporter, interruptible } from '../model/context.ts';
import type { Explanation } from '../model/explanation.ts';
import type { ExplainSettings } from '../settings/explain-options.ts';
import { siteFolderOf } from '../store/state-files.ts';
import { isSameHost, Site, sharesLogin } from '../url/site.ts';
import { planCrawl } from './plan.ts';

export const planExplain = (url: string, settings: ExplainSettings, context: Context): Promise<CrawlPlan> =>
  planCrawl(url, settings, context, { extras: ['details'] });

export const siteOf = ({ address, seed }: CrawlPlan): Site => new Site({ ...address, origin: seed.origin });

/** Runs `work` on the origins that it asks for. Only that of `ownPlan` gets a public address, and only its forms get credentials. */
export function withOrigins<Result>(
  ownPlan: CrawlPlan | undefined,
  named: Set<string>,
  settings: ExplainSettings,
  context: Context,
  work: (origins: Origins) => Promise<Result>,
): Promise<Result> {
  const elsewhere = {
    ...settings,
    auth: undefined,
    header: [],
    publicUrl: undefined,
    queue: undefined,
    preview: false,
  };
  const planFor = async (origin: string): Promise<CrawlPlan> => {
    if (origin === ownPlan?.seed.origin) return ownPlan;
    // The live site must not answer for the folder's `http` or `www.` form.
    if (ownPlan?.folder && isSameHost(ownPlan.seed, new URL(origin))) return ownPlan;
    const plan = await planExplain(origin, elsewhere, context);
    return ownPlan && sharesLogin(ownPlan.seed, plan.seed) ? { ...plan, requests: ownPlan.requests } : plan;
  };
  return interruptible(context, async () => {
    const origins = new Origins({ planFor, named, state: settings.state }, context, createReporter(context));
    try {
      return await work(origins);
    } finally {
      await origins.close();
    }
  });
}

export async function runExplain(typed: string, settings: ExplainSettings, context: Context): Promise<Explanation> {
  const plan = await planExplain(typed, settings, context);
  const { seed } = plan;
  if (settings.google) await (await import('../publish/engines/google/inspector.ts')).checkGoogle(settings, context);
  const explanation = await withOrigins(plan, new Set([seed.origin]), settings, context, async (origins) => {
    const { error } = (await origins.at(seed.origin)).live;
    if (error) throw error;
    const followed = await followUrl(origins, seed);
    await addSuggestions([followed], context.signal);
    return followed.explanation;
  });

  if (!settings.google) return explanation;
  const { withGoogleVerdict } = await import('../audit/explain/google.ts');
  const folder = siteFolderOf(seed, settings, context.env);
  return interruptible(context, () =>
    withGoogleVerdict(explanation, siteOf(plan).publicBase, folder, settings, context),
  );
}
