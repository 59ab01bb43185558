// URL Inspection, within Google's daily quota.

import { withServices } from '../../../fetch/services.ts';
import type { Context } from '../../../model/context.ts';
import type { Inspection } from '../../../model/engines.ts';
import type { Reporter } from '../../../model/result.ts';
import type { RequestSettings } from '../../../settings/options.ts';
import type { PublishState } from '../../../store/publish-state.ts';
import { withPublishState } from '../../../store/site-state.ts';
import { createGoogle, type Google } from './client.ts';

export const INSPECTIONS_A_DAY = 2000;

/** Google's quota starts afresh at midnight in California. */
const googleDay = (): string => new Date().toLocaleDateString('en-CA', { timeZone: 'America/Los_Angeles' });

export class Inspector {
  readonly google: Google;
  readonly publishState: PublishState;

  constructor(google: Google, publishState: PublishState) {
    this.google = google;
    this.publishState = publishState;
  }

  get leftToday(): number {
    const spent = this.publishState.get('inspections');
    return INSPECTIONS_A_DAY - (spent?.day === googleDay() ? spent.count : 0);
  }

  /** Asks Google, and remembers the answer. Gives undefined when today's quota is used up. */
  async inspect(site: string, url: string): Promise<Inspection | undefined> {
    const left = this.leftToday;
    if (left <= 0) return undefined;
    this.#setLeft(left - 1);
    const inspection = await this.google.inspect(`${site}/`, url);
    if (inspection === 'quota') this.#setLeft(0);
    else this.publishState.noteInspection(url, inspection, Date.now());
    return inspection === 'quota' ? undefined : inspection;
  }

  #setLeft(left: number): void {
    this.publishState.set('inspections', { day: googleDay(), count: INSPECTIONS_A_DAY - left });
  }
}

/** Throws before any request when Google's credentials are missing or unreadable. */
export const checkGoogle = (settings: RequestSettings, context: Context): Promise<unknown> =>
  withServices(settings, context, async (call) => createGoogle({ env: context.env, call }));

export function withInspector<Result>(
  folder: string,
  settings: RequestSettings,
  context: Context,
  reporter: Reporter,
  work: (inspector: Inspector) => Promise<Result>,
): Promise<Result> {
  return withServices(settings, context, (call) =>
    withPublishState(folder, reporter, (publishState) =>
      work(new Inspector(createGoogle({ env: context.env, call }), publishState)),
    ),
  );
}
