import { usageError } from '../model/errors.ts';

/** Gives the text that a CSS selector names in a page, or undefined when nothing matches. */
export type ContentSelector = (html: string) => string | undefined;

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
    try {
      const content = load(html).root().find(selector);
      content.find('script, style, noscript, template, textarea').remove();
      return content.length === 0 ? undefined : content.text().replace(/\s+/g, '');
    } catch {
      // Markup nested deeply enough to overflow the stack falls back to the default content.
      return undefined;
    }
  };
}
