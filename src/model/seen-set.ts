const BITS = 27;

/**
 * Remembers any number of hashes in 16 MiB, of which a small site touches little. It may take a new hash for a
 * known one, which is rare below millions of them, but never a known one for new.
 */
export class SeenSet {
  readonly #bits = new Uint8Array(2 ** (BITS - 3));

  /** Gives true when the hash is new. */
  add(hash: number): boolean {
    const bit = Math.imul(hash, 0x9e3779b1) >>> (32 - BITS);
    const byte = this.#bits[bit >>> 3] as number;
    this.#bits[bit >>> 3] = byte | (1 << (bit & 7));
    return (byte & (1 << (bit & 7))) === 0;
  }

  addText(text: string): boolean {
    let hash = 0;
    for (let i = 0; i < text.length; i++) {
      hash = Math.imul(hash ^ text.charCodeAt(i), 0x85ebca6b);
      hash ^= hash >>> 13;
    }
    return this.add(hash);
  }
}
