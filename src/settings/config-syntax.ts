// Finds what is wrong with a config file's YAML or JSON. No message quotes the file, since any part may be a secret.
import { type Document, type ErrorCode, isNode, isScalar, type Node, visit } from 'yaml';

export interface ConfigSyntaxError {
  offset: number;
  message: string;
}

const NEEDS_QUOTES = 'A value starts with a character that YAML reserves';

/** These replace the parser's own messages, which quote the file and so could show a secret. */
const MESSAGES: Partial<Record<ErrorCode, string>> = {
  BAD_ALIAS: NEEDS_QUOTES,
  BAD_SCALAR_START: NEEDS_QUOTES,
  TAG_RESOLVE_FAILED: NEEDS_QUOTES,
  BAD_DQ_ESCAPE: 'A backslash inside double quotes must be doubled',
  BAD_INDENT: 'The indentation is wrong, or a bracket is not closed',
  BLOCK_AS_IMPLICIT_KEY: 'The indentation is wrong, or a value holds a colon and a space',
  DUPLICATE_KEY: 'Map keys must be unique',
  MISSING_CHAR: 'A quote, comma, colon, dash or bracket is missing',
  MULTILINE_IMPLICIT_KEY: 'A key lacks its colon, or the space after it',
  MULTIPLE_DOCS: 'The file holds more than one document',
  TAB_AS_INDENT: 'Tabs are not allowed as indentation',
};
const DEFAULT_MESSAGE = 'This is not valid YAML or JSON';
const KEY_ON_NEXT_LINE = /\n[ \t-]*"?\w+"?:/;

/** Finds a likely typo that is valid YAML. Left alone, a later message would quote it, and it may hold a secret. */
function findLikelyTypo(document: Document, text: string): ConfigSyntaxError | undefined {
  let first: ConfigSyntaxError | undefined;
  const note = (node: Node, message: string): void => {
    first ??= { offset: node.range?.[0] ?? 0, message };
  };
  // Asking an alias for its anchor would walk the whole file each time.
  const anchors = new Set<string | undefined>();
  visit(document, {
    Collection(_, { anchor }) {
      anchors.add(anchor);
    },
    Alias(_, alias) {
      if (!anchors.has(alias.source)) note(alias, NEEDS_QUOTES);
    },
    Pair(_, { key, value }) {
      const isName = isScalar(key) && !String(key.source).includes(':');
      if (isNode(key) && (!isName || value === null))
        note(key, 'A key lacks its colon or the space after it, or a value holds a comma');
    },
    Scalar(_, scalar) {
      anchors.add(scalar.anchor);
      if (scalar.anchor && scalar.value === null) note(scalar, NEEDS_QUOTES);
      const isBlock = scalar.type?.startsWith('BLOCK');
      if (!isBlock && KEY_ON_NEXT_LINE.test(text.slice(scalar.range?.[0], scalar.range?.[1])))
        note(scalar, 'A value runs on into the next key');
    },
  });
  return first;
}

export function findSyntaxError(document: Document, text: string): ConfigSyntaxError | undefined {
  // An unknown tag is only a warning to the parser, which would read `auth: !secret` as an empty login.
  const error = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  return error
    ? { offset: error.pos[0], message: MESSAGES[error.code] ?? DEFAULT_MESSAGE }
    : findLikelyTypo(document, text);
}
