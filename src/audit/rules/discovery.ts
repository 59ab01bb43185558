// What keeps an engine from finding or understanding a page.
import type { Alternate, PageUrl } from '../../model/page.ts';
import { counted } from '../../model/text.ts';
import { hreflangFault } from '../../page/hreflang.ts';
import { patternLike } from '../../url/traps.ts';
import { renderingDifferences } from '../rendering.ts';
import type { AuditRule, Hit, SiteView } from '../rule.ts';
import { someOf } from '../wording.ts';

const MAX_EASY_DEPTH = 5;

const needsJavascript: AuditRule = {
  id: 'needs-javascript',
  severity: 'warning',
  title: 'Pages that need JavaScript',
  when: 'The served HTML is an empty shell. With `--render`: links, content, a canonical or a noindex exist only after rendering, or differ',
  fix: 'Put the text, links and tags in the HTML that the server sends. Google runs scripts late, and most other crawlers never do.',
  checkPage({ document, verdict }, { site, nowMs }) {
    const differences = document && verdict?.reason !== 'duplicate' ? renderingDifferences(document, site, nowMs) : [];
    if (differences[0])
      return { cause: differences[0].cause, evidence: differences.map(({ evidence }) => evidence).join('; ') };
    if (!document?.shell || verdict) return undefined;
    return {
      evidence: `the served HTML has scripts and ${counted(document.details?.textBytes ?? 0, 'character')} of main text`,
    };
  },
};

const tooDeep: AuditRule = {
  id: 'too-deep',
  severity: 'info',
  title: 'Pages many clicks from the start',
  when: `An indexable page is more than ${MAX_EASY_DEPTH} clicks from the seed`,
  fix: 'Link to them from a page nearer the top. Engines crawl deep pages late and seldom.',
  checkPage: ({ depth = 0, verdict }) =>
    !verdict && depth > MAX_EASY_DEPTH ? { evidence: `${depth} clicks from the seed by the shortest way` } : undefined,
};

/** No real page is this deep, so a depth limit that is hit here has met an endless series. */
const ENDLESS_DEPTH = 200;

const crawlTrap: AuditRule = {
  id: 'crawl-trap',
  severity: 'warning',
  title: 'Endless series of URLs',
  when: `A trap was cut, or links went on past ${ENDLESS_DEPTH} clicks. Combinations of filters are info. Raised once for each pattern`,
  fix: "Correct the link that makes new URLs without end, or disallow the pattern in robots.txt. It uses up the engines' visits.",
  *checkSite({ views }) {
    const traps = new Map<string, { url: string; evidence: string; isFacet: boolean; count: number }>();
    for (const { name, page, depth = 0 } of views('skipped')) {
      if (page.kind !== 'skipped') continue;
      if (page.cause !== 'trap' && page.cause !== 'facet' && !(page.cause === 'max-depth' && depth > ENDLESS_DEPTH))
        continue;
      const trap = traps.get(patternLike(name)) ?? {
        url: name,
        evidence: page.evidence,
        isFacet: page.cause === 'facet',
        count: 0,
      };
      traps.set(patternLike(name), trap);
      trap.count++;
    }
    for (const [pattern, { url, evidence, isFacet, count }] of traps) {
      const kind = isFacet ? ({ severity: 'info', cause: 'combinations of filters' } as const) : {};
      yield { url, evidence: `${evidence}; ${counted(count, 'URL')} cut under ${pattern}`, ...kind };
    }
  },
};

const hreflangNoReturn: AuditRule = {
  id: 'hreflang-no-return',
  severity: 'warning',
  title: 'Language alternates that do not link back',
  when: 'A page names an alternate on the site that does not name it in turn',
  fix: 'Give every version the same full set of hreflang links. A pair that does not link both ways is ignored.',
  checkPage({ url, document, verdict }, { viewAt }) {
    const silent = (verdict ? [] : (document?.alternates ?? [])).flatMap(({ url: otherUrl, onSite, hreflang }) => {
      const other = onSite && otherUrl !== url ? viewAt(otherUrl as PageUrl) : undefined;
      if (other?.document?.type !== 'html' || other.verdict || other.published?.hasAlternates) return [];
      return other.document.alternates?.some((back) => back.url === url) ? [] : `${other.name} (${hreflang})`;
    });
    return silent.length > 0
      ? { evidence: `no hreflang link comes back from ${someOf(silent.slice(0, 3), silent.length)}` }
      : undefined;
  },
};

function alternateFault({ hreflang, url, onSite }: Alternate, { viewAt }: SiteView): Hit | undefined {
  const fault = hreflangFault(hreflang);
  if (fault) return { evidence: `hreflang="${hreflang}": ${fault}`, cause: `hreflang="${hreflang}"` };
  const target = onSite ? viewAt(url as PageUrl) : undefined;
  // A redirect by the visitor's language is what x-default is for.
  const unfit = [
    'not-found',
    'noindex',
    'non-canonical',
    ...(hreflang.toLowerCase() === 'x-default' ? [] : ['redirect']),
  ];
  if (!target?.verdict || !unfit.includes(target.verdict.reason)) return undefined;
  const { reason, evidence } = target.verdict;
  return {
    evidence: `hreflang="${hreflang}" names ${target.name}, which is ${reason} (${evidence})`,
    cause: 'an alternate that is not indexable',
  };
}

const hreflangInvalid: AuditRule = {
  id: 'hreflang-invalid',
  severity: 'warning',
  title: 'Language alternates that are not valid',
  when: 'An hreflang value is not one that Google accepts, or its URL is not indexable',
  fix: 'Use a language code with an optional country, such as en or en-GB, and name the canonical URL of each version.',
  checkPage({ document, verdict }, site) {
    const faults = (verdict ? [] : (document?.alternates ?? [])).flatMap(
      (alternate) => alternateFault(alternate, site) ?? [],
    );
    return (
      faults[0] && {
        cause: faults[0].cause,
        evidence: someOf(
          faults.slice(0, 3).map(({ evidence }) => evidence),
          faults.length,
        ),
      }
    );
  },
};

const missingTitle: AuditRule = {
  id: 'missing-title',
  severity: 'info',
  title: 'Pages without a title',
  when: 'An indexable HTML page has no `title`, or an empty one',
  fix: 'Give each page a <title> that says what it is about.',
  checkPage: ({ document, verdict }) =>
    !verdict && !document?.shell && document?.details?.title === ''
      ? { evidence: 'no <title>, or an empty one' }
      : undefined,
};

const duplicateTitle: AuditRule = {
  id: 'duplicate-title',
  severity: 'info',
  title: 'Pages that share a title',
  when: 'Indexable pages with different content have one title',
  fix: 'Give each page a title of its own, so that engines and readers can tell them apart.',
  *checkSite({ duplicateGroups }) {
    for (const { size, views } of duplicateGroups('title')) {
      const [first, second] = views();
      for (const { name, document } of views()) {
        const other = (name === first?.name ? second : first)?.name ?? '';
        yield {
          url: name,
          evidence: `"${document?.details?.title}" is also the title of ${someOf([other], size - 1)}`,
        };
      }
    }
  },
};

export const DISCOVERY_RULES = [
  needsJavascript,
  tooDeep,
  crawlTrap,
  hreflangNoReturn,
  hreflangInvalid,
  missingTitle,
  duplicateTitle,
];
