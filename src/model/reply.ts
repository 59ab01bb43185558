/** Names are in lower case. A repeated header is a list. */
export type Headers = Record<string, string | string[] | undefined>;

/** What a server answered to one request. */
export interface Reply {
  kind: 'reply';
  status: number;
  headers: Headers;
  /** Decompressed, and only as much as was asked for. */
  body: Buffer;
  /** The server had more to send. */
  truncated: boolean;
  /** Time to the headers. */
  waitedMs: number;
  receivedAtMs: number;
}

export function firstHeader(headers: Headers, name: string): string | undefined {
  const value = headers[name];
  return Array.isArray(value) ? value[0] : value;
}

export function allHeaders(headers: Headers, name: string): string[] {
  const value = headers[name];
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

/** A header's URL with its raw bytes escaped, so that they go back to the server as they came. */
export const escapeHeaderUrl = (value: string): string =>
  value.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);

/** The content type without its parameters, or '' when the server gave none. */
export function mediaTypeOf(headers: Headers): string {
  const [type = ''] = (allHeaders(headers, 'content-type').at(-1) ?? '').split(/[;,]/, 1);
  return type.trim().toLowerCase();
}
