// The comments by which a later run knows our own files, with no state.

/** Stands first inside the root element. */
export const OWN_FILE_COMMENT = ' Written by sitetrawl ';

/** Stands in the entry of an unlinked page that the site once named elsewhere. */
export const NEEDS_NO_LINK_COMMENT = ' needs no link ';

const OWN_OPENING = new RegExp(
  String.raw`^<\?xml[^<>]*>\s*(?:<!--[^<>]*-->\s*)?<(?:urlset|sitemapindex)\s[^<>]*>\s*<!--${OWN_FILE_COMMENT}-->`,
);

export const opensAsOurs = (text: string): boolean => OWN_OPENING.test(text);
