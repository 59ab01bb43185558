const SEPARATOR = / (?:[–—·•»«›‹>/~-]|::|--) |[|｜]/;

/** The parts of a title such as "Hats | Shop". */
export const partsOfTitle = (title: string): string[] =>
  title
    .replace(/\s+/g, ' ')
    .split(SEPARATOR)
    .map((part) => part.trim())
    .filter((part) => part !== '');
