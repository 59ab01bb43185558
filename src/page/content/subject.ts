// What a page's structured data says that it is about.
import { hasType, type Thing, textIn } from '../structured-data.ts';
import { hashOfText } from './block-hash.ts';

/** As `SUBJECT` in ../wasm/content/find-content.ts. */
export const SUBJECT = { other: 0, thread: 1, product: 2 } as const;
export type Subject = (typeof SUBJECT)[keyof typeof SUBJECT];

const THREAD_TYPE = /^(?:DiscussionForumPosting|QAPage)$/;
const MAX_OFFERS = 1000;

const listOf = (value: unknown): Thing[] =>
  [value].flat().filter((each): each is Thing => typeof each === 'object' && each !== null);

/** The things that the page itself offers. Related products may have their own, which the title does not name. */
function ownProducts(things: Thing[], title: string): Thing[] {
  const products = things.filter((thing) => 'offers' in thing || 'hasVariant' in thing);
  if (products.length <= 1) return products;
  const named = products.filter(({ name }) => title.toLowerCase().includes(textIn(name)?.toLowerCase() ?? '\0'));
  return named.length > 0 ? named : products;
}

export function subjectOf(things: Thing[], title: string): Subject {
  if (things.some((thing) => hasType(thing, THREAD_TYPE))) return SUBJECT.thread;
  const products = ownProducts(things, title).filter((thing) => hasType(thing, /^Product/));
  // A category may call itself a product too, with the range of its prices.
  const hasOnePrice = (product: Thing): boolean => listOf(product.offers).every((offer) => !('lowPrice' in offer));
  const isOne = new Set(products.map(({ name }) => textIn(name))).size === 1;
  return isOne && products.every(hasOnePrice) ? SUBJECT.product : SUBJECT.other;
}

/** The same for 49, "49.00" and "49,00", and for "InStock" with or without the address of schema.org. */
function spell(value: unknown): string {
  const text = typeof value === 'number' ? String(value) : (textIn(value, '@id') ?? '').trim();
  const number = Number(text.replace(/,(\d\d?)$/, '.$1'));
  return text !== '' && Number.isFinite(number) ? String(number) : text.replace(/.*[/:]/, '').toLowerCase();
}

/** A hash of the prices and the availability of what the page offers, in any order. */
export function hashOfOffers(things: Thing[], title: string): number | undefined {
  const pending = ownProducts(things, title);
  const terms: string[] = [];
  for (let i = 0; i < pending.length && i < MAX_OFFERS; i++) {
    const { offers, hasVariant, priceSpecification, price, lowPrice, highPrice, availability } = pending[i] as Thing;
    pending.push(...[offers, hasVariant, priceSpecification].flatMap(listOf).slice(0, MAX_OFFERS));
    const values = [price, lowPrice, highPrice, availability].map(spell);
    if (values.some((value) => value !== '')) terms.push(values.join('|'));
  }
  return terms.length === 0 ? undefined : hashOfText(terms.sort().join('\n'));
}
