const MAX_BITS = 27;
const MIN_BITS = 20;

/**
 * Remembers any number of hashes in 16 MiB at most. It is a Bloom filter: it may take a new hash for a known one,
 * which is rare below millions of them, but never a known one for new.
 */
export class SeenSet {
  readonly #bytes: Uint8Array;
  readonly #shift: number;

  /** `expected` is the number of hashes, where that is known. */
  constructor(expected = Number.POSITIVE_INFINITY) {
    const bits = Math.min(MAX_BITS, Math.max(MIN_BITS, Math.ceil(Math.log2(expected * 64))));
    this.#bytes = new Uint8Array(2 ** (bits - 3));
    this.#shift = 32 - bits;
  }

  has(hash: number): boolean {
    return this.#isSet(this.#firstBit(hash)) && this.#isSet(this.#secondBit(hash));
  }

  /** Gives true when the hash is new. */
  add(hash: number): boolean {
    if (this.has(hash)) return false;
    this.#set(this.#firstBit(hash));
    this.#set(this.#secondBit(hash));
    return true;
  }

  #firstBit(hash: number): number {
    return Math.imul(hash, 0x9e3779b1) >>> this.#shift;
  }

  #secondBit(hash: number): number {
    return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> this.#shift;
  }

  #isSet(bit: number): boolean {
    return ((this.#bytes[bit >>> 3] as number) & (1 << (bit & 7))) !== 0;
  }

  #set(bit: number): void {
    this.#bytes[bit >>> 3] = (this.#bytes[bit >>> 3] as number) | (1 << (bit & 7));
  }
}
