// The verdicts of a crawl that was stopped, as far as each page's own answer gives them. Only alerts read these.
import type { VerdictRow } from '../model/record.ts';
import { verdictFor } from '../model/verdict.ts';
import { contextOf, type SiteFacts, type VerdictPolicy } from './context.ts';
import { pageChecks } from './page-checks.ts';

export function* verdictsSoFar(facts: SiteFacts, policy: VerdictPolicy): Generator<VerdictRow> {
  const context = contextOf(facts, policy);
  for (const { id, path, page, previous } of facts.pages.all()) {
    if (!page || !previous?.listed) continue;
    const checks = pageChecks(path, page, context);
    const reason = verdictFor(checks, 'sitemap')?.reason;
    const listed = reason === undefined || reason === 'not-checked';
    yield { id, checks, listed, inbound: facts.links.inboundOf(id), missedRuns: 0 };
  }
}
