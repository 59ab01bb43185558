import { mkdirSync } from 'node:fs';
import { type Context, createReporter } from '../../model/context.ts';
import { SitetrawlError } from '../../model/errors.ts';
import type { Check, Explanation } from '../../model/explanation.ts';
import { withInspector } from '../../publish/engines/google/inspector.ts';
import type { RequestSettings } from '../../settings/options.ts';
import { describeInspection } from '../inspection.ts';

/** `explain --google`: adds Google's own verdict, asked for now if the quota allows, else as remembered. */
export function withGoogleVerdict(
  explanation: Explanation,
  site: string,
  folder: string,
  settings: RequestSettings,
  context: Context,
): Promise<Explanation> {
  const reporter = createReporter(context);
  const { url } = explanation;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return withInspector(folder, settings, context, reporter, async (inspector) => {
    let lack = "today's inspections are used up";
    await inspector.inspect(site, url).catch((error) => {
      if (!(error instanceof SitetrawlError)) throw error;
      reporter.warn(error.message);
      lack = 'it could not be asked';
    });
    const known = inspector.publishState.inspectionOf(url);
    if (!known)
      return { ...explanation, checks: [...explanation.checks, { name: 'Google', outcome: 'unknown', detail: lack }] };
    const { atMs, ...inspection } = known;
    const outcome = { true: 'pass', false: 'warn', undefined: 'unknown' } as const;
    const check: Check = {
      name: 'Google',
      outcome: outcome[`${known.indexed}`],
      detail: `"${known.coverage}"; ${describeInspection(known, url)}`,
    };
    return {
      ...explanation,
      checks: [...explanation.checks, check],
      google: { ...inspection, inspectedAt: new Date(atMs).toISOString() },
    };
  });
}
