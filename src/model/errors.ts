import type { CrawlResult } from './result.ts';

/** Why a run could not go on. The command turns each code into an exit status. */
export type ErrorCode = 'failed' | 'usage' | 'held-back' | 'locked' | 'interrupted';

/** The one error that sitetrawl throws on purpose. Its message names the cause and the next step. */
export class SitetrawlError extends Error {
  override readonly name = 'SitetrawlError';
  readonly code: ErrorCode;
  /** What a crawl had found by the time that it failed or was held back. */
  result?: CrawlResult;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

export const usageError = (message: string): SitetrawlError => new SitetrawlError('usage', message);

export const failure = (message: string, cause?: unknown): SitetrawlError =>
  new SitetrawlError('failed', message, { cause });

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The `code` that Node and most libraries put on their errors, or '' when there is none. */
export function codeOf(error: unknown): string {
  const code = (error as { code?: unknown } | undefined)?.code;
  return code === undefined ? '' : String(code);
}

const FILE_ERRORS: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is larger than the system allows',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the file system is read-only',
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of the path is a file, not a folder',
  EEXIST: 'part of the path is a file, not a folder',
  EISDIR: 'it is a folder, not a file',
};

/** A file-system error in plain words. */
export const describeFileError = (error: unknown): string => FILE_ERRORS[codeOf(error)] ?? messageOf(error);
