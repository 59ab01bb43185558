// An audit of a made-up shop. Of every twenty pages, one is blocked, one is gone and one is not in the sitemap.
export const SITE = 'https://shop.example.com';

const FAULTS = [
  {
    rule: 'broken-link',
    severity: 'error',
    title: 'Links lead to pages that are gone',
    fix: 'Correct the links, or redirect the old address.',
    evidence: 'HTTP 404, linked from /',
    page: { status: 404, indexable: false, reason: 'not-found' },
  },
  {
    rule: 'not-in-sitemap',
    severity: 'warning',
    title: 'Pages are missing from the sitemap',
    fix: 'Publish a new sitemap.',
    evidence: 'Not in /sitemap.xml',
    page: {},
  },
  {
    rule: 'blocked-by-robots',
    severity: 'info',
    title: 'robots.txt blocks pages',
    fix: 'Remove the line, if they belong in search.',
    evidence: 'robots.txt line 3: Disallow: /*5$',
    page: { status: null, indexable: false, reason: 'blocked-by-robots' },
  },
];

/** `text`, when given, stands in every field that a site can influence. */
export function sampleAudit(size = 100, text = undefined) {
  const urlOf = (index) =>
    index === 0 ? `${SITE}/` : (index === 3 && text) || `${SITE}/products/item-${String(index).padStart(7, '0')}`;
  const causeOf = (index) => (index % 20) - 3;
  const each = size / 20;
  function* pages() {
    for (let index = 0; index < size; index++) {
      const fault = FAULTS[causeOf(index)];
      yield {
        url: urlOf(index),
        status: 200,
        indexable: true,
        reason: null,
        evidence: fault?.page.reason ? (text ?? fault.evidence) : null,
        inSitemap: !fault,
        depth: index === 0 ? 0 : String(index).length,
        linkedFrom: index === 0 ? null : urlOf(Math.floor(index / 10)),
        inboundLinks: (index * 7919) % 97,
        title: text ?? `Café lamp ${index}`,
        ...fault?.page,
      };
    }
  }
  function* findings() {
    for (const [cause, { rule, severity, evidence, fix }] of FAULTS.entries())
      for (let index = cause + 3; index < size; index += 20)
        yield { rule, severity, url: urlOf(index), evidence: text ?? evidence, fix, cause, isNew: index === 3 };
  }
  const counts = {
    found: size,
    allowed: size - each,
    indexable: size - 2 * each,
    unchecked: 0,
    inSitemap: size - 3 * each,
    closedToAnEngine: 0,
  };
  const summary = {
    version: 1,
    site: `${SITE}/`,
    complete: true,
    auditedAt: '2026-03-09T08:00:00.000Z',
    diagnosis: `${size} pages found, ${counts.indexable} can be indexed, ${2 * each} cannot`,
    counts,
    findingCounts: { error: each, warning: each, info: each },
    reasons: ['not-found', 'blocked-by-robots'].map((reason) => ({ reason, count: each, example: SITE, evidence: '' })),
    causes: FAULTS.map(({ page, ...fault }, id) => ({
      ...fault,
      id,
      detail: text ?? '',
      count: each,
      newCount: id === 0 ? 1 : 0,
      example: urlOf(id + 3),
    })),
    depths: [
      { depth: 0, count: 1 },
      { depth: 1, count: 7 },
      { depth: 2, count: counts.indexable - 8 },
    ],
    sections: [{ path: text ?? '/products/', ...counts, errors: each, warnings: each }],
    notes: [text ?? 'Pages were read without running their scripts.'],
    sinceLast: { auditedAt: '2026-03-02T08:00:00.000Z', new: 1, fixed: 1 },
  };
  const fixed = () => [
    { rule: 'noindex', severity: 'error', url: text ?? `${SITE}/sale`, evidence: text ?? 'X-Robots-Tag: noindex' },
  ];
  return { summary, pages, findings, fixed };
}
