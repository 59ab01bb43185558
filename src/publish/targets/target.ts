import type { CallService } from '../../model/service.ts';

export interface LocalFile {
  /** Its name on the server, in the target's folder. */
  name: string;
  /** Called just before the file is sent, and again after a retry. */
  read(): Buffer;
}

/** One folder on a server. Each error is a SitetrawlError that names the cause and the next step, and no secret. */
export interface UploadTarget {
  /** Undefined when there is no such file. */
  sizeOf(name: string): Promise<number | undefined>;
  /** Undefined when there is no such file. */
  read(name: string): Promise<Buffer | undefined>;
  /**
   * Sends all under temporary names, then renames them in order. Where the protocol has no rename, sends them
   * in order.
   */
  replace(files: LocalFile[]): Promise<void>;
  /** A file that is not there is not an error. */
  remove(name: string): Promise<void>;
}

/** What it takes to reach a target. */
export interface UploadAccess {
  env: Record<string, string | undefined>;
  call: CallService;
  /** PEM certificates to trust besides Node's own. */
  ca?: string;
  /** The longest that a connection may stay silent. */
  timeoutMs: number;
  retries: number;
  /** A fingerprint such as `SHA256:...`, in place of known_hosts. */
  hostKey?: string;
  knownHosts?: string;
  sshKey?: string;
  s3Endpoint?: string;
  s3Acl?: string;
  signal?: AbortSignal;
}
