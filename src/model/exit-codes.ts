import { type ErrorCode, messageOf, SitetrawlError } from './errors.ts';

export const EXIT = { done: 0, failed: 1, usage: 2, heldBack: 3, findings: 4, locked: 5, unpublished: 6 } as const;

const BY_CODE: Record<ErrorCode, number> = {
  failed: EXIT.failed,
  usage: EXIT.usage,
  'held-back': EXIT.heldBack,
  locked: EXIT.locked,
  interrupted: 130,
};

/** Anything thrown, as the one error class. */
export function asSitetrawlError(error: unknown): SitetrawlError {
  if (error instanceof SitetrawlError) return error;
  const message = `Unexpected fault: ${messageOf(error)}. Run again with --log-level debug for the details, and please report it.`;
  return new SitetrawlError('failed', message, { cause: error });
}

/** The signal that stopped a run is its error's cause. */
export const exitCodeOf = ({ code, cause }: SitetrawlError): number =>
  code === 'interrupted' && cause === 'SIGTERM' ? 143 : BY_CODE[code];
