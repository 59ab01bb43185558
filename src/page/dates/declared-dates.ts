// The dates in a page's JSON-LD and meta tags.
import type { Element } from '../html/scanner.ts';
import { hasType, type Thing, textIn } from '../structured-data.ts';

/** Dates as they are written, best first. */
export interface DateTexts {
  modified: string[];
  published: string[];
}

/** Types whose dates are not the page's. */
const NOT_THE_PAGE = /^(?:Comment|Review|Answer|WebSite|Organization|Person|ImageObject|VideoObject)$/;
const PAGE_TYPE = /Page$/;
const LISTING_TYPE = /^(?:CollectionPage|SearchResultsPage)$/;

// These match a name without its punctuation, and with any prefix such as `article:` or `DC.`.
const MODIFIED_NAME = /(?:modified(?:time|date|at)?|updated(?:time|date|at)?|lastupdate|lastmod|dateupdate|revised)$/;
const PUBLISHED_NAME = /(?:publish(?:ed)?(?:time|date|at)|published|pubdate|publicationdate|issued)$/;
/** Less certain: some sites put the day on which the page was built here. */
const CREATED_NAME = /(?:created|creationdate|^(?:dc|dcterms|sailthru|citation)?date)$/;

const isDated = (thing: Thing): boolean =>
  'dateModified' in thing || 'datePublished' in thing || 'dateCreated' in thing;
const nameOf = (thing: Thing): string | undefined => textIn(thing.headline ?? thing.name);

/** The JSON-LD objects that describe this page. If there are several articles, only those named in the title count. */
function ownThings(things: Thing[], title: string): Thing[] {
  const dated = things.filter((thing) => isDated(thing) && !hasType(thing, NOT_THE_PAGE));
  if (dated.length <= 1) return dated;
  const subjects = dated.filter((thing) => !hasType(thing, PAGE_TYPE));
  const namesOne = new Set(subjects.map(nameOf).filter(Boolean)).size <= 1;
  const daysOfPublication = new Set(subjects.map((thing) => textIn(thing.datePublished)?.slice(0, 10)));
  if (namesOne || daysOfPublication.size === 1) return dated;
  return dated.filter((thing) => hasType(thing, PAGE_TYPE) || title.includes(nameOf(thing) ?? '\0'));
}

/** `created` holds the dates that may be those of publication. */
export function readDeclaredDates(
  elements: Element[],
  allThings: Thing[],
  title: string,
): DateTexts & { created: string[] } {
  const things = ownThings(allThings, title);
  const posts = things.filter((thing) => !hasType(thing, LISTING_TYPE));
  const modified = things.flatMap((thing) => textIn(thing.dateModified, '@value') ?? []);
  const published = posts.flatMap((thing) => textIn(thing.datePublished ?? thing.dateCreated, '@value') ?? []);
  const created: string[] = [];
  for (const { name, attributes, inHead } of elements) {
    if (name !== 'meta' || !attributes.content || !/\d{4}/.test(attributes.content)) continue;
    // Microdata in the body may describe a comment or a listing's item. marked-dates.ts reads it, and checks where it stands.
    const key =
      attributes.property ?? attributes.name ?? attributes['http-equiv'] ?? (inHead ? attributes.itemprop : '');
    const letters = (key ?? '').toLowerCase().replace(/[^a-z]/g, '');
    if (MODIFIED_NAME.test(letters)) modified.push(attributes.content);
    else if (PUBLISHED_NAME.test(letters)) published.push(attributes.content);
    else if (CREATED_NAME.test(letters)) created.push(attributes.content);
  }
  return { modified, published, created };
}
