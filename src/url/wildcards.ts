// Escapes the characters that have a meaning in patterns.
import { normaliseEscapes } from './normalise.ts';

const escapeSpecial = (special: string): string => `%${special.charCodeAt(0).toString(16).toUpperCase()}`;

/** A pattern escaped as `escapeWildcards` escapes a path, except for its wildcards and its final `$`. */
export const normalisePattern = (pattern: string): string =>
  normaliseEscapes(pattern).replace(/'|\$(?!$)/g, escapeSpecial);

/**
 * A normalised path with `*` and `$` escaped, as a pattern must write them, and `'`, which URLs may or may
 * not escape.
 */
export const escapeWildcards = (path: string): string => path.replace(/['*$]/g, escapeSpecial);
