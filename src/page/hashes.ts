import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';

/** A hash of a page's main content, which shows whether the content has changed. */
export const fingerprintOf = (title: string, text: Uint8Array | string): string =>
  createHash('sha1')
    .update(`${title.replace(/\s+/g, '')}\n`)
    .update(text)
    .digest('base64url')
    .slice(0, 12);

/** A hash of the whole body, for finding exact duplicates. The checksum is quick, and with the fingerprint it makes a chance match negligible. */
export const bodyHashOf = (body: Uint8Array, fingerprint: string): string => fingerprint + crc32(body).toString(36);
