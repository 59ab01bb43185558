import type { Transform } from 'node:stream';
import zlib from 'node:zlib';
import { codeOf } from '../model/errors.ts';

interface Codec {
  whole(bytes: Buffer, options: object): Buffer;
  stream(options: object): Transform;
  /** The flush mode that accepts input which stops early. */
  lenientFlush: number;
}

const { Z_SYNC_FLUSH, BROTLI_OPERATION_FLUSH } = zlib.constants;
/** The start of a gzip header that has no optional fields, as a server writes it on the fly. */
const PLAIN_GZIP_START = Buffer.from([0x1f, 0x8b, 8, 0]);
const PLAIN_GZIP_HEADER_BYTES = 10;

/** Like a browser, overlooks what follows the packed data, such as a comment that a cache has added. */
function gunzip(bytes: Buffer, options: object): Buffer {
  try {
    return zlib.gunzipSync(bytes, options);
  } catch (error) {
    if (!codeOf(error).startsWith('Z_') || !bytes.subarray(0, 4).equals(PLAIN_GZIP_START)) throw error;
    return zlib.inflateRawSync(bytes.subarray(PLAIN_GZIP_HEADER_BYTES), options);
  }
}

const GZIP: Codec = { whole: gunzip, stream: zlib.createGunzip, lenientFlush: Z_SYNC_FLUSH };
const DEFLATE: Codec = { whole: zlib.inflateSync, stream: zlib.createInflate, lenientFlush: Z_SYNC_FLUSH };
const RAW_DEFLATE: Codec = { whole: zlib.inflateRawSync, stream: zlib.createInflateRaw, lenientFlush: Z_SYNC_FLUSH };
const BROTLI: Codec = {
  whole: zlib.brotliDecompressSync,
  stream: zlib.createBrotliDecompress,
  lenientFlush: BROTLI_OPERATION_FLUSH,
};

const MAX_CODINGS = 3;

export interface Body {
  bytes: Buffer;
  truncated: boolean;
}

/** Checks the bytes as well as the header, because servers label plain bodies as gzip, and send deflate with or without its wrapper. */
function codecFor(coding: string, bytes: Buffer): Codec | undefined {
  if (bytes.length === 0) return undefined;
  if (coding === 'gzip' || coding === 'x-gzip') return bytes[0] === 0x1f ? GZIP : undefined;
  if (coding === 'deflate') return ((bytes[0] ?? 0) & 0x0f) === 8 ? DEFLATE : RAW_DEFLATE;
  if (coding === 'zstd' || coding === 'compress') throw new Error(`${coding} was not asked for`);
  return coding === 'br' ? BROTLI : undefined;
}

async function decodeStart(codec: Codec, bytes: Buffer, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of codec.stream({ finishFlush: codec.lenientFlush }).end(bytes)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= maxBytes) break;
  }
  return Buffer.concat(chunks, Math.min(size, maxBytes));
}

/** Undoes a `Content-Encoding`, producing no more than `maxBytes` however well the body was packed. */
export async function decompress(body: Body, contentEncoding: string, maxBytes: number): Promise<Body> {
  let { bytes, truncated } = body;
  for (const coding of contentEncoding.toLowerCase().split(',').reverse().slice(0, MAX_CODINGS)) {
    const codec = codecFor(coding.trim(), bytes);
    if (!codec) continue;
    try {
      bytes = codec.whole(bytes, {
        maxOutputLength: maxBytes,
        finishFlush: truncated ? codec.lenientFlush : undefined,
      });
    } catch (error) {
      if (codeOf(error) !== 'ERR_BUFFER_TOO_LARGE') throw error;
      bytes = await decodeStart(codec, bytes, maxBytes);
      truncated = true;
    }
  }
  return { bytes, truncated };
}
