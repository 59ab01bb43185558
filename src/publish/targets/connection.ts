import type { UploadTarget } from './target.ts';

/** One attempt at a target. `close` may be called at any time and more than once, and ends whatever is under way. */
export interface Connection {
  open(): Promise<UploadTarget>;
  close(): void;
}

/** Stands for a URL and a login that were found in order. */
export type Connector = () => Connection;
