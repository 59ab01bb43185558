// What a run could not see. Every claim that a run was complete, or that nothing links to a page, rests on this.
import type { Coverage, IssueCount, IssueKind } from '../model/record.ts';

/** The kinds of issue that may hide links. `asked` ones are those that the owner asked for, by a filter or robots.txt. */
const GAPS: Partial<Record<IssueKind, 'asked' | 'unasked'>> = {
  filter: 'asked',
  'blocked-for-us': 'asked',
  'max-depth': 'unasked',
  'max-pages': 'unasked',
  'redirect-limit': 'unasked',
  trap: 'unasked',
  unchecked: 'unasked',
  truncated: 'unasked',
  'overlong-links': 'unasked',
  shell: 'unasked',
  seed: 'unasked',
  'source-sitemap': 'unasked',
};

export const mayHideLinks = ({ kind }: { kind: IssueKind }): boolean => GAPS[kind] !== undefined;

export const coverageOf = (issues: IssueCount[]): Coverage => ({ gaps: issues.filter(mayHideLinks) });

/** The run saw all that it was asked to see. */
export const isComplete = ({ gaps }: Coverage): boolean => gaps.every(({ kind }) => GAPS[kind] === 'asked');

/** The run saw every link that an engine can see, so "nothing links to it" can be said of a page. */
export const sawAllLinks = ({ gaps }: Coverage): boolean => !gaps.some(mayHideLinks);
