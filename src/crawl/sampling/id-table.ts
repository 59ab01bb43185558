/** A number for each URL's id, in four bytes each. It grows as ids come, and gives 0 for any other. */
export class IdTable {
  #values = new Int32Array(1024);

  get(id: number): number {
    return this.#values[id] ?? 0;
  }

  set(id: number, value: number): void {
    if (id >= this.#values.length) {
      const values = new Int32Array(Math.ceil(id * 1.5));
      values.set(this.#values);
      this.#values = values;
    }
    this.#values[id] = value;
  }
}
