import { isAscii, isUtf8 } from 'node:buffer';
import { createDecoder, encodingOfBom } from './charsets.ts';

/** UTF-16 without a byte-order mark shows itself by the zero half of each ASCII character. */
function wideEncodingOf(head: Uint8Array): string | undefined {
  if (head.length < 4 || (head[0] === 0) === (head[1] === 0)) return undefined;
  if (head[1] === 0 && head[3] === 0) return 'utf-16le';
  return head[0] === 0 && head[2] === 0 ? 'utf-16be' : undefined;
}

/** The length of `bytes` less a character that the end cuts in two. */
function wholeCharacterLength(bytes: Buffer): number {
  for (let back = 1; back <= 3 && back <= bytes.length; back++) {
    const byte = bytes[bytes.length - back] as number;
    if (byte < 0x80) break;
    if (byte >= 0xc0) return back < (byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2) ? bytes.length - back : bytes.length;
  }
  return bytes.length;
}

/** Whether the first character beyond ASCII is UTF-8. One bad byte further on must not garble all the rest. */
function startsAsUtf8(bytes: Buffer): boolean {
  const at = bytes.findIndex((byte) => byte >= 0x80);
  return [2, 3, 4].some((length) => isUtf8(bytes.subarray(at, at + length)));
}

/**
 * Decodes a text file as people save them: UTF-8, UTF-16 or Windows-1252. Without a mark or a declaration,
 * the first bytes beyond ASCII settle it.
 */
export class FileDecoder {
  /** Undefined while all has been ASCII. */
  encoding: string | undefined;
  /** Set when the last piece held bytes that are wrong in UTF-8, once the file was taken for that. */
  damaged = false;
  #decode: ReturnType<typeof createDecoder> | undefined;
  #held: Buffer = Buffer.alloc(0);

  constructor(head: Uint8Array, declared?: string) {
    this.encoding = encodingOfBom(head) ?? wideEncodingOf(head) ?? declared;
  }

  write(piece: Buffer, isLast = false): string {
    let bytes = this.#held.length === 0 ? piece : Buffer.concat([this.#held, piece]);
    if (this.encoding === undefined || this.encoding === 'utf-8') {
      const length = isLast ? bytes.length : wholeCharacterLength(bytes);
      this.#held = bytes.subarray(length);
      bytes = bytes.subarray(0, length);
      if (this.encoding === undefined && isAscii(bytes)) return bytes.toString('latin1');
      this.encoding ??= startsAsUtf8(bytes) ? 'utf-8' : 'windows-1252';
      this.damaged = this.encoding === 'utf-8' && !isUtf8(bytes);
    } else {
      this.#held = Buffer.alloc(0);
    }
    this.#decode ??= createDecoder(this.encoding);
    return this.#decode(bytes, isLast);
  }

  end(): string {
    return this.write(Buffer.alloc(0), true);
  }
}

/** Decodes a whole text file. */
export const decodeFile = (bytes: Buffer): string => new FileDecoder(bytes).write(bytes, true);
