import { randomInt } from 'node:crypto';

const SLOT_SIZE = 3;
const MAX_LOAD = 0.7;

/**
 * Finds a path's id from a 64-bit hash, in 12 bytes a slot and without keeping the path. Among five
 * million paths, the chance that any two collide is under one in a million.
 */
export class PathIndex {
  readonly #seeds = [randomInt(2 ** 31), randomInt(2 ** 31)] as const;
  /** Each slot holds the two halves of a hash and an id, which is 0 in an empty one. */
  #slots = new Int32Array(SLOT_SIZE * 1024);
  #size = 0;
  #high = 0;
  #low = 0;

  /** The id of the path that starts at `start` in `text`, or 0. */
  get(text: string, start = 0): number {
    this.#hash(text, start);
    return this.#slots[this.#find(this.#high, this.#low) + 2] as number;
  }

  add(path: string, id: number): void {
    if (++this.#size > (this.#slots.length / SLOT_SIZE) * MAX_LOAD) this.#grow();
    this.#hash(path, 0);
    this.#put(this.#high, this.#low, id);
  }

  #hash(text: string, start: number): void {
    let high = this.#seeds[0];
    let low = this.#seeds[1];
    for (let i = start; i < text.length; i++) {
      const code = text.charCodeAt(i);
      high = Math.imul(high ^ code, 0x9e3779b1);
      high ^= high >>> 15;
      low = Math.imul(low ^ code, 0x85ebca6b);
      low ^= low >>> 13;
    }
    this.#high = high;
    this.#low = low;
  }

  #find(high: number, low: number): number {
    const slots = this.#slots;
    let at = (low & (slots.length / SLOT_SIZE - 1)) * SLOT_SIZE;
    while (slots[at + 2] !== 0 && (slots[at] !== high || slots[at + 1] !== low)) {
      at += SLOT_SIZE;
      if (at === slots.length) at = 0;
    }
    return at;
  }

  #put(high: number, low: number, id: number): void {
    const at = this.#find(high, low);
    this.#slots[at] = high;
    this.#slots[at + 1] = low;
    this.#slots[at + 2] = id;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(old.length * 2);
    for (let at = 0; at < old.length; at += SLOT_SIZE) {
      if (old[at + 2] !== 0) this.#put(old[at] as number, old[at + 1] as number, old[at + 2] as number);
    }
  }
}
