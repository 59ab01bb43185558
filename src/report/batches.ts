/** Groups `pieces` into lists of about `sizeChars` characters. */
export function* batches(pieces: Iterable<string>, sizeChars: number): Iterable<string[]> {
  let batch: string[] = [];
  let chars = 0;
  for (const piece of pieces) {
    batch.push(piece);
    chars += piece.length;
    if (chars < sizeChars) continue;
    yield batch;
    batch = [];
    chars = 0;
  }
  if (batch.length > 0) yield batch;
}

const WRITE_CHARS = 64 * 1024;

/** `pieces` as chunks that are worth a write each. */
export function* joined(pieces: Iterable<string>): Iterable<string> {
  for (const batch of batches(pieces, WRITE_CHARS)) yield batch.join('');
}
