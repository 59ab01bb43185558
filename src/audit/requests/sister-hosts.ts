// `--check-hosts`: fetches the hreflang and canonical targets on the owner's other hosts.

import PQueue from 'p-queue';
import { localVisits } from '../../crawl/local-visits.ts';
import { withOrigin } from '../../crawl/origin.ts';
import type { CrawlPlan } from '../../crawl/plan.ts';
import { isUnchecked } from '../../model/answers.ts';
import { SitetrawlError } from '../../model/errors.ts';
import type { Page, PageUrl } from '../../model/page.ts';
import { ROBOTS_TOKEN } from '../../model/product.ts';
import type { Reporter } from '../../model/result.ts';
import { counted, formatCount } from '../../model/text.ts';
import type { SisterTable } from '../../store/sister-table.ts';
import { withoutWww } from '../../url/site.ts';
import { someOf } from '../wording.ts';

const MAX_SISTER_URLS = 100_000;
const MAX_HOSTS_COUNTED = 1000;
const HOSTS_NAMED = 5;

export interface SisterCheck {
  hosts: string[];
  table: SisterTable;
  /** That of the audited site. */
  plan: CrawlPlan;
  signal: AbortSignal;
  reporter: Reporter;
}

const isAmong = (hosts: string[], { host, hostname }: URL): boolean =>
  hosts.some((each) => [host, hostname].map(withoutWww).includes(withoutWww(each)));

function foreignUrlsOf(page: Page): string[] {
  if (page.kind !== 'document') return [];
  return [page.canonical, ...(page.alternates ?? [])].flatMap((target) => (target?.onSite === false ? target.url : []));
}

/** The login, the user's own headers, the filters and the browser are for the audited site alone. */
function planFor(origin: string, { requests, scope }: CrawlPlan): CrawlPlan {
  const elsewhere = { ...requests, openClient: undefined, client: { ...requests.client, siteHeaders: {} } };
  return {
    seed: new URL(origin),
    address: {},
    parseOptions: { extras: ['alternates'] },
    scope: { ...scope, ignoreRobots: false },
    requests: elsewhere,
    openVisitor: localVisits(elsewhere),
  };
}

/** Gives the number of URLs that robots.txt kept us from, or that gave no answer. */
function fetchAll(origin: string, urls: Set<string>, { table, plan, signal, reporter }: SisterCheck): Promise<number> {
  return withOrigin(origin, planFor(origin, plan), { signal, reporter }, async ({ robots, fetcher }, connection) => {
    fetcher.healthCheckUrl = `${origin}/robots.txt` as PageUrl;
    const queue = new PQueue({ concurrency: plan.requests.concurrency });
    let checked = 0;
    const check = async (url: string): Promise<void> => {
      const { page } = await fetcher.fetch({ url: url as PageUrl });
      connection.signal.throwIfAborted();
      if (page.kind === 'unchanged' || isUnchecked(page)) return;
      table.put(url, page);
      checked++;
    };
    await queue.addAll(
      [...urls].filter((url) => robots.rules.isAllowed(url, ROBOTS_TOKEN)).map((url) => () => check(url)),
    );
    return urls.size - checked;
  });
}

async function checkOrigin(origin: string, urls: Set<string>, check: SisterCheck): Promise<string[]> {
  check.reporter.notice(`Checking ${counted(urls.size, 'URL')} on ${origin}.`);
  try {
    const unchecked = await fetchAll(origin, urls, check);
    return unchecked === 0
      ? []
      : [`${counted(unchecked, 'URL')} on ${origin} went unchecked: its robots.txt disallows them, or no answer came.`];
  } catch (error) {
    if (!(error instanceof SitetrawlError) || check.signal.aborted) throw error;
    return [`${counted(urls.size, 'URL')} on ${origin} went unchecked. ${error.message}`];
  }
}

/** Stores the answers in the table, and gives notes on what went unchecked. */
export async function checkSisterHosts(check: SisterCheck): Promise<string[]> {
  const urlsByOrigin = new Map<string, Set<string>>();
  const otherHosts = new Set<string>();
  let room = MAX_SISTER_URLS;
  for (const page of check.table.pagesThatNameOthers()) {
    for (const url of foreignUrlsOf(page)) {
      const parsed = new URL(url);
      if (!isAmong(check.hosts, parsed)) {
        if (otherHosts.size < MAX_HOSTS_COUNTED) otherHosts.add(parsed.host);
        continue;
      }
      const urls = urlsByOrigin.get(parsed.origin) ?? new Set();
      if (!urls.has(url) && room-- > 0) urlsByOrigin.set(parsed.origin, urls.add(url));
    }
  }

  const notes: string[] = [];
  for (const [origin, urls] of urlsByOrigin) notes.push(...(await checkOrigin(origin, urls, check)));
  if (room < 0) notes.push(`--check-hosts stopped at its limit of ${formatCount(MAX_SISTER_URLS)} URLs.`);
  const names = [...otherHosts].slice(0, HOSTS_NAMED);
  if (names.length > 0)
    notes.push(
      `The hreflang and canonical targets on ${someOf(names, otherHosts.size)} went unchecked. For a host that is yours, add --check-hosts ${names[0]}.`,
    );
  return notes;
}
