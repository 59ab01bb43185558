// Answers "why is my sitemap empty, or one URL long?", and says why a run is held back.
import type { Crawl } from '../crawl/crawl-site.ts';
import type { Page } from '../model/page.ts';
import type { LeftOut } from '../model/result.ts';
import { counted, formatCount } from '../model/text.ts';
import type { Reason } from '../model/verdict.ts';
import type { Store } from '../store/store.ts';
import type { Judgement } from './decide.ts';
import { isTooMany } from './guard.ts';

const CURES: Record<Reason, string> = {
  'blocked-by-robots': 'Allow sitetrawl in robots.txt, or use --ignore-robots if the site is yours.',
  noindex: 'Remove the noindex if the site should be in search.',
  'non-canonical':
    'Correct the canonical. If this is a copy of the site that it names, add --public-url with that address.',
  duplicate: 'The server gives one same page for different URLs.',
  redirect: 'Correct the redirects, or crawl the address that they lead to.',
  'not-found': 'Check the address.',
  'not-checked': 'Try again when the site answers, or let sitetrawl through its firewall.',
  'not-a-page': 'Give the address of an HTML page.',
  'nofollow-only': 'Remove the nofollow, or add --follow-nofollow.',
  unlinked: 'Link to the pages, or add --from-sitemap.',
  excluded: 'Loosen that filter or limit, or start from a page that it allows.',
};

const describeGroup = ({ reason, count, example, evidence }: LeftOut): string =>
  `${formatCount(count)} ${reason}, such as ${example} (${evidence})`;

function seedOf(store: Store, { site, crawler }: Crawl): { id: number; url: string; page?: Page } {
  const id = crawler.seedChain.at(-1) ?? 0;
  return { id, url: site.at(store.urls.pathOf(id)), page: store.visits.pageOf(id) };
}

export function whyEmpty(store: Store, crawl: Crawl, { leftOut }: Judgement): string {
  const seed = seedOf(store, crawl);
  const { reason = 'unlinked', evidence = '' } = store.verdicts.verdictOf(seed.id) ?? {};
  const loops = new Set(crawl.crawler.seedChain).size < crawl.crawler.seedChain.length && reason === 'redirect';
  const cause = loops ? `redirects in a loop (${evidence})` : `is left out as ${reason} (${evidence})`;
  const others = leftOut
    .list()
    .filter((group) => group.reason !== 'unlinked' && (group.count > 1 || group.reason !== reason));
  const rest = others.length > 0 ? ` In all: ${others.map(describeGroup).join('; ')}.` : '';
  return `Nothing to list, so nothing was written. ${seed.url} ${cause}. ${CURES[reason]}${rest}`;
}

/** The cause of a sitemap with one URL. It is a fault only where there is reason to think that the site has more. */
export function whyOneUrl(store: Store, crawl: Crawl, { leftOut }: Judgement): { message: string; isFault: boolean } {
  const { url, page } = seedOf(store, crawl);
  const opening = 'The sitemap has only one URL.';
  if (page?.kind === 'document' && page.rendered && leftOut.total === 0 && !page.linksElsewhere) {
    const cause =
      'has no <a href> link to another page even after rendering. Crawlers do not click buttons, and a script that robots.txt blocks does not run.';
    return { message: `${opening} ${url} ${cause}`, isFault: page.shell === true };
  }
  if (page?.kind === 'document' && page.shell) {
    return {
      message: `${opening} ${url} looks like a JavaScript shell, with no links until its scripts run. Try --render auto.`,
      isFault: true,
    };
  }
  const [largest] = leftOut.list().filter(({ reason }) => reason !== 'unlinked' && reason !== 'duplicate');
  if (largest)
    return { message: `${opening} Left out: ${describeGroup(largest)}. ${CURES[largest.reason]}`, isFault: false };
  const elsewhere = page?.kind === 'document' ? page.linksElsewhere : undefined;
  const cause = elsewhere
    ? `Its links all lead to other sites, such as ${elsewhere}. If that is this site's public address, add --public-url ${elsewhere}.`
    : 'It has no <a href> link to another page of the site. If scripts make the links, try --render always; --from-sitemap finds unlinked pages.';
  return { message: `${opening} ${cause}`, isFault: false };
}

/** Why the shrink guard holds this run back, if it does. */
export function whyHeldBack(store: Store, { site }: Crawl, { counts, lost }: Judgement): string | undefined {
  const ending = 'The old sitemap was kept. If the change is meant, run again with --force.';
  if (isTooMany(lost.total, counts.published)) {
    const groups = lost.list().map((group) => `  ${describeGroup(group)}`);
    return [
      `Held back: this run would remove ${formatCount(lost.total)} of the sitemap's ${counted(counts.published, 'URL')}.`,
      ...groups,
      ending,
    ].join('\n');
  }
  const merger = isTooMany(counts.changed, counts.listedBefore) ? store.verdicts.largestMerger() : undefined;
  if (!merger || !isTooMany(merger.count, counts.listedBefore)) return undefined;
  const example = site.publicBase + merger.path;
  return `Held back: ${counted(merger.count, 'page')} that differed now have one same content, as under a maintenance notice. See ${example}\n${ending}`;
}
