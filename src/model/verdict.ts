// The checks that a URL fails, and the verdict that follows from them for each audience.
import { AUDIENCES, type Audience, REASONS, type Reason } from './reasons.ts';

/** Why a URL is left out, and the proof. */
export interface Verdict {
  reason: Reason;
  evidence: string;
}

export interface FailedCheck extends Verdict {
  /** Whom it concerns, where that differs from what the table of reasons says. */
  audiences?: readonly Audience[];
  /** For a duplicate, the id of the page that stands in its place. */
  original?: number;
}

/** Every check that one URL fails, in the order in which a crawler would meet them. */
export type Checks = readonly FailedCheck[];

export const concerns = ({ reason, audiences }: FailedCheck, audience: Audience): boolean =>
  (audiences ?? REASONS[reason].concerns ?? AUDIENCES).includes(audience);

/** The check that keeps a URL from `audience`, or undefined when none does. */
export const verdictFor = (checks: Checks, audience: Audience): FailedCheck | undefined =>
  checks.find((check) => concerns(check, audience));

/** The failed check of one reason, whether or not it is the one that decides. */
export const checkFor = (checks: Checks, audience: Audience, reason: Reason): FailedCheck | undefined =>
  checks.find((check) => check.reason === reason && concerns(check, audience));
