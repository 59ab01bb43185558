import type { UploadTarget } from './target.ts';

/** One attempt at a target. `close` may be called at any time and more than once, and ends whatever is under way. */
export interface Connection {
  open(): Promise<UploadTarget>;
  close(): void;
}

/** Makes a new connection from a URL and a login that have been checked. */
export type Connector = () => Connection;
