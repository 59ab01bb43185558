// `--audit`: the audit's steps inside the crawl that makes the sitemap. The sitemap is the same with them as without.
import type { Crawl } from '../crawl/crawl-site.ts';
import { SitetrawlError } from '../model/errors.ts';
import type { AcceptedRun } from '../model/record.ts';
import { FINDING_OPTIONS } from '../settings/audit-options.ts';
import { resolveSettings } from '../settings/resolve.ts';
import { withStore } from '../store/site-state.ts';
import { auditFileOf, inheritSharedAudit } from '../store/state-files.ts';
import type { Store } from '../store/store.ts';
import type { SiteFacts, VerdictPolicy } from '../verdict/context.ts';
import { decideVerdicts } from '../verdict/decide.ts';
import { type AuditRequests, makeAuditRequests, type StartedAudit, startAudit, writeAudit } from './audit-steps.ts';
import type { CrawlRun } from './crawl-stages.ts';

export class AddedAudit {
  readonly #audit: StartedAudit;
  readonly #run: CrawlRun;
  readonly #out: string;
  #made: { requests: AuditRequests; forget(): void } | undefined;

  constructor(audit: StartedAudit, run: CrawlRun, out: string) {
    this.#audit = audit;
    this.#run = run;
    this.#out = out;
  }

  /** Call it after the sitemap's last request. */
  async makeRequests(crawl: Crawl): Promise<void> {
    const restoreGraph = crawl.crawler.graph.checkpoint();
    const forget = (): void => {
      restoreGraph();
      crawl.crawler.conclude();
      crawl.store.verdicts.clear();
    };
    this.#made = { requests: await makeAuditRequests(crawl, this.#audit), forget };
  }

  /** Writes the reports. Then it forgets the URLs that only the audit reached, which must not enter the sitemap. */
  async write(facts: SiteFacts, lastRun: AcceptedRun | undefined, policy: VerdictPolicy): Promise<void> {
    if (!this.#made) return;
    try {
      await this.#writeReports(this.#made.requests, facts, lastRun, policy);
    } catch (error) {
      if (!(error instanceof SitetrawlError) || error.code !== 'failed') throw error;
      this.#run.reporter.warn(`The audit was not written. ${error.message}`);
    }
    this.#made.forget();
  }

  async #writeReports(
    requests: AuditRequests,
    facts: SiteFacts,
    lastRun: AcceptedRun | undefined,
    policy: VerdictPolicy,
  ): Promise<void> {
    const { store, tables } = this.#audit;
    const { folder, plan, settings, reporter, result } = this.#run;
    const verdict = decideVerdicts(facts, lastRun, policy, (row) => {
      store.verdicts.put(row);
      if (row.listed) tables.addRecordedDate(row.id, row.lastmod ?? null, row.content?.dateSource ?? null);
    });
    const file = auditFileOf(folder, plan.folder ? 'folder' : plan.seed, settings.publicUrl);
    inheritSharedAudit(file);
    await withStore(file, reporter, async (history) => {
      const { data, files } = await writeAudit(this.#audit, requests, { facts, verdict, history, out: this.#out });
      history.commit();
      result.audit = { diagnosis: data.summary.diagnosis, files };
    });
  }
}

export async function addAudit(store: Store, run: CrawlRun, out: string): Promise<AddedAudit> {
  // Findings never change a crawl's exit code.
  const settings = { ...resolveSettings(FINDING_OPTIONS), ...run.settings, failOn: undefined, failOnNew: undefined };
  return new AddedAudit(await startAudit(store, { ...run, settings }), run, out);
}
