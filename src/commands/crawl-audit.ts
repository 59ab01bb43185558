// `--audit`: the audit's steps inside the crawl that makes the sitemap. The sitemap is the same with them as without.

import { type AuditRequests, makeAuditRequests } from '../audit/requests/audit-requests.ts';
import { startAudit } from '../audit/start.ts';
import type { Crawl } from '../crawl/crawl-site.ts';
import { SitetrawlError } from '../model/errors.ts';
import { checkReportFolder } from '../report/write-reports.ts';
import { FINDING_OPTIONS } from '../settings/audit-options.ts';
import { resolveSettings } from '../settings/resolve.ts';
import { withStore } from '../store/site-state.ts';
import { auditFileOf } from '../store/state-files.ts';
import type { Store } from '../store/store.ts';
import type { SiteFacts } from '../verdict/context.ts';
import type { SiteVerdict } from '../verdict/decide.ts';
import type { CrawlRun } from './crawl-stages.ts';
import { writeAudit } from './write-audit.ts';

export interface AddedAudit {
  makeRequests(crawl: Crawl): Promise<void>;
  /** A report that cannot be written costs no sitemap. */
  write(facts: SiteFacts, verdict: SiteVerdict): Promise<void>;
}

export async function addAudit(store: Store, run: CrawlRun, out: string): Promise<AddedAudit> {
  const { folder, plan, reporter, result } = run;
  // Findings never change a crawl's exit code.
  const settings = { ...resolveSettings(FINDING_OPTIONS), ...run.settings, failOn: undefined, failOnNew: undefined };
  const audit = await startAudit(store, { ...run, settings });
  let requests: AuditRequests | undefined;

  async function writeReports(made: AuditRequests, facts: SiteFacts, verdict: SiteVerdict): Promise<void> {
    checkReportFolder(out, settings, '--audit');
    for (const { id, lastmod, content } of store.verdicts.listed(true))
      if (lastmod !== content?.lastmod) audit.tables.addRecordedDate(id, { lastmod, dateSource: 'header' });
    const file = auditFileOf(folder, plan.folder ? 'folder' : plan.seed, settings.publicUrl);
    await withStore(file, reporter, async (history) => {
      const { data, files } = await writeAudit(audit, made, { facts, verdict, history, out });
      history.commit();
      result.audit = { diagnosis: data.summary.diagnosis, files };
    });
  }

  return {
    async makeRequests(crawl) {
      requests = await makeAuditRequests(crawl, audit);
    },
    async write(facts, verdict) {
      try {
        if (requests) await writeReports(requests, facts, verdict);
      } catch (error) {
        if (!(error instanceof SitetrawlError) || (error.code !== 'failed' && error.code !== 'usage')) throw error;
        reporter.warn(`The audit was not written. ${error.message}`);
      }
    },
  };
}
