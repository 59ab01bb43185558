import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';

/** Stands for content that is taken as one block. That block is stored between runs, so a change here moves dates. */
export const digestOf = (title: string, text: Uint8Array | string): string =>
  createHash('sha1')
    .update(`${title.replace(/\s+/g, '')}\n`)
    .update(text)
    .digest('base64url')
    .slice(0, 12);

export const bodyHashOf = (body: Uint8Array | string): string => crc32(body).toString(36);
