// Files as streams of bytes, gzipped or not.
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { codeOf } from '../model/errors.ts';

export type ByteSource = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const PIECE_BYTES = 64 * 1024;

/** Yields `source` in pieces of a fixed size, so that the result does not depend on how its bytes arrived. */
export async function* inPieces(source: ByteSource, pieceBytes = PIECE_BYTES): AsyncGenerator<Buffer> {
  let piece = Buffer.allocUnsafe(pieceBytes);
  let filled = 0;
  try {
    for await (const chunk of source) {
      for (let at = 0; at < chunk.length; ) {
        const part = chunk.subarray(at, at + pieceBytes - filled);
        piece.set(part, filled);
        at += part.length;
        filled += part.length;
        if (filled < pieceBytes) continue;
        const full = piece;
        piece = Buffer.allocUnsafe(pieceBytes);
        filled = 0;
        yield full;
      }
    }
  } catch (error) {
    // What came before the damage is still worth reading.
    if (filled > 0 && isGzipError(error)) yield piece.subarray(0, filled);
    throw error;
  }
  if (filled > 0) yield piece.subarray(0, filled);
}

/** `piece` without any bytes at its end that may be only the start of a UTF-8 character. */
export function wholeCharactersOf(piece: Buffer): Buffer {
  const started = /[\xc2-\xf4][\x80-\xbf]{0,2}$/.exec(piece.subarray(-3).toString('latin1'))?.[0] ?? '';
  return piece.subarray(0, piece.length - started.length);
}

/** Moves the ends of `pieces` so that none splits a UTF-8 character, and each can be validated alone. */
export async function* inWholeCharacters(pieces: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const piece of pieces) {
    const bytes = rest.length === 0 ? piece : Buffer.concat([rest, piece]);
    const whole = wholeCharactersOf(bytes);
    rest = bytes.subarray(whole.length);
    yield whole;
  }
  if (rest.length > 0) yield rest;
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
