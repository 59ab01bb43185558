import { memoryBytes, numberAt, textAt, valueAt } from './memory.ts';

export type Attributes = Record<string, string | undefined>;

const MAX_CACHED_BYTES = 300;
const MAX_CACHED_TAGS = 2000;

const recentTags = new Map<string, Attributes>();

function readAll(spans: number, count: number): Attributes {
  const attributes: Attributes = Object.create(null);
  for (let i = 0; i < count * 4; i += 4) {
    const name = textAt(numberAt(spans, i), numberAt(spans, i + 1)).toLowerCase();
    attributes[name] ??= valueAt(numberAt(spans, i + 2), numberAt(spans, i + 3));
  }
  return attributes;
}

/**
 * `spans` lists four addresses for each attribute: the start and end of its name, then of its value.
 * A site repeats most of its `head` on every page, so the result is shared between equal tags.
 */
export function attributesAt(spans: number, count: number): Attributes {
  const start = numberAt(spans, 0);
  const end = count === 0 ? start : numberAt(spans, count * 4 - 1);
  if (end - start > MAX_CACHED_BYTES) return readAll(spans, count);
  const written = memoryBytes().toString('latin1', start, end);
  let attributes = recentTags.get(written);
  if (attributes === undefined) {
    if (recentTags.size === MAX_CACHED_TAGS) recentTags.clear();
    attributes = readAll(spans, count);
    recentTags.set(written, attributes);
  }
  return attributes;
}
