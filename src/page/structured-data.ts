// Reads a page's JSON-LD and meta tags. A `Thing` is schema.org's name for any object.
import type { Element } from './html/scanner.ts';

export type Thing = Record<string, unknown>;

const MAX_THINGS = 2000;
/** For all of a page's scripts together. A script that would pass it is not read. */
const MAX_CONTAINERS = 100_000;

const isThing = (value: unknown): value is Thing => typeof value === 'object' && value !== null;

/** Counts without parsing, since each object or list costs hundreds of bytes once it is parsed. */
function countContainers(text: string): number {
  let count = 0;
  for (let at = 0; at < text.length; at++) if (text[at] === '{' || text[at] === '[') count++;
  return count;
}

function parseJson(text: string): unknown {
  try {
    // Raw line breaks in strings are a common mistake, which search engines accept.
    return JSON.parse(text.replace(/[\n\r\t]/g, ' '));
  } catch {
    return undefined;
  }
}

/** The page's JSON-LD objects, outermost first, going down only through the properties in `through`. */
export function thingsOf(elements: Element[], through = ['@graph', 'mainEntity']): Thing[] {
  const pending: unknown[] = [];
  let room = MAX_CONTAINERS;
  for (const { json } of elements) {
    const count = json === undefined ? 0 : countContainers(json);
    if (json === undefined || count > room) continue;
    room -= count;
    pending.push(parseJson(json));
  }
  const things: Thing[] = [];
  for (let i = 0; i < pending.length && i < MAX_THINGS; i++) {
    const value = pending[i];
    if (Array.isArray(value)) pending.push(...value.slice(0, MAX_THINGS));
    else if (isThing(value)) {
      things.push(value);
      pending.push(...through.map((property) => value[property]).filter(isThing));
    }
  }
  return things;
}

export const hasType = (thing: Thing, type: RegExp): boolean =>
  [thing['@type']].flat().some((name) => typeof name === 'string' && type.test(name));

/** The content of the first meta tag with one of `names` as its `property`, `name` or `itemprop`. */
export function metaContent(elements: Element[], ...names: string[]): string | undefined {
  const found = elements.find(({ name, attributes }) => {
    if (name !== 'meta' || !attributes.content) return false;
    return [attributes.property, attributes.name, attributes.itemprop].some((key) =>
      names.includes(key?.toLowerCase() ?? ''),
    );
  });
  return found?.attributes.content;
}

/** A JSON-LD value as text: itself, the first of a list, or one of the `properties` of an object. */
export function textIn(value: unknown, ...properties: string[]): string | undefined {
  const first = Array.isArray(value) ? value[0] : value;
  const candidates = isThing(first) ? properties.map((property) => first[property]) : [first];
  return candidates.find((text): text is string => typeof text === 'string' && text.trim() !== '');
}
