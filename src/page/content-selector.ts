import { usageError } from '../model/errors.ts';

/** Gives the text that a CSS selector names in a page, or undefined when nothing matches. */
export type ContentSelector = (html: string) => string | undefined;

const MAX_OPEN_ELEMENTS = 2000;
const TAG = /<(\/?)([a-z][^\s/<>]*)/gi;
const NEEDS_NO_END_TAG = new Set(
  `area base br col embed hr img input link meta param source track wbr p li dd dt tr td th option
   path circle ellipse line polygon polyline rect stop use`.split(/\s+/),
);

/** A rough count, taken first because cheerio's time grows with the square of the depth. */
function isNestedTooDeeply(html: string): boolean {
  const openByName = new Map<string, number>();
  let open = 0;
  for (const [, slash, written = ''] of html.matchAll(TAG)) {
    const name = written.toLowerCase();
    const step = slash ? -1 : 1;
    const count = (openByName.get(name) ?? 0) + step;
    if (count < 0 || NEEDS_NO_END_TAG.has(name)) continue;
    openByName.set(name, count);
    open += step;
    if (open > MAX_OPEN_ELEMENTS) return true;
  }
  return false;
}

/** Loads cheerio, which a crawl without `--content-selector` never pays for. */
export async function compileContentSelector(selector: string): Promise<ContentSelector> {
  const { load } = await import('cheerio/slim');
  try {
    load('<p></p>').root().find(selector);
  } catch {
    throw usageError(
      `--content-selector "${selector}" is not a CSS selector. Try one such as "article" or "#content".`,
    );
  }
  return (html) => {
    if (isNestedTooDeeply(html)) return undefined;
    try {
      // One root, since a search takes quadratic time in the number of nodes that it starts from.
      const root = load(`<whole-page>${html}`).root();
      root.find('script, style, noscript, template, textarea').empty();
      const content = root.find(selector);
      return content.length === 0 ? undefined : content.text().replace(/\s+/g, '');
    } catch {
      // Markup nested deeply enough to overflow the stack falls back to the default content.
      return undefined;
    }
  };
}
