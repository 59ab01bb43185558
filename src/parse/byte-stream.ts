// Files as streams of bytes, gzipped or not.
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { codeOf } from '../model/errors.ts';

export type ByteSource = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const PIECE_BYTES = 64 * 1024;

/** Passes `source` on in pieces of a modest size. The first holds at least `headBytes`, unless the file is shorter. */
export async function* inPieces(source: ByteSource, headBytes = 1024): AsyncGenerator<Buffer> {
  let head: Buffer | undefined = Buffer.alloc(0);
  for await (const chunk of source) {
    let bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    if (head) {
      head = head.length === 0 ? bytes : Buffer.concat([head, bytes]);
      if (head.length < headBytes) continue;
      [bytes, head] = [head, undefined];
    }
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
  }
  if (head?.length) yield head;
}

/** The first piece of `source`, and then all of it again. */
export async function peek(source: ByteSource): Promise<[head: Buffer, whole: AsyncGenerator<Buffer>]> {
  const pieces = inPieces(source);
  const first = await pieces.next();
  async function* whole(): AsyncGenerator<Buffer> {
    try {
      if (!first.done) yield first.value;
      yield* pieces;
    } finally {
      await pieces.return(undefined);
    }
  }
  return [first.value ?? Buffer.alloc(0), whole()];
}

/** Unpacks `source` if its bytes are gzip, whatever it is called. */
export async function* gunzipIfPacked(source: ByteSource): AsyncGenerator<Buffer> {
  const [head, whole] = await peek(source);
  if (head[0] !== 0x1f || head[1] !== 0x8b) yield* whole;
  // An error reaches the reader through the stream that it iterates.
  else yield* inPieces(pipeline(Readable.from(whole), createGunzip({ chunkSize: PIECE_BYTES }), () => {}));
}

export const isGzipError = (error: unknown): boolean => codeOf(error).startsWith('Z_');
