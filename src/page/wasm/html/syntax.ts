// Where HTML's constructs end, by the tokenizer states of the HTML standard. Every function only moves forward.
// `end` is always the end of the page.
import {
  BANG,
  byteAt,
  DASH,
  DOUBLE_QUOTE,
  EQUALS,
  findMarked,
  GREATER_THAN,
  isSpace,
  LESS_THAN,
  NONE,
  SLASH,
  spells,
} from './bytes';

export function endsName(byte: i32): bool {
  return byte === GREATER_THAN || byte === SLASH || isSpace(byte);
}

/** The address after the next `text`, or the end of the page. */
export function after(text: string, from: i32, end: i32): i32 {
  for (let at = from; at < end; at++) if (spells(at, text)) return at + text.length;
  return end;
}

function followsTwoDashes(at: i32): bool {
  return byteAt(at - 1) === DASH && byteAt(at - 2) === DASH;
}

/** The address after a comment whose `<!--` ends at `from`. */
export function commentEnd(from: i32, end: i32): i32 {
  for (let at = from; at < end; at++) {
    if (byteAt(at) !== GREATER_THAN) continue;
    // The opening's own dashes count, which closes `<!-->` and `<!--->`.
    if (followsTwoDashes(at)) return at + 1;
    if (at >= from + 3 && byteAt(at - 1) === BANG && followsTwoDashes(at - 1)) return at + 1;
  }
  return end;
}

function isNameAt(at: i32, end: i32, name: string): bool {
  return spells(at, name) && at + name.length < end && endsName(byteAt(at + name.length));
}

/** The address of the end tag that closes the raw text starting at `from`, or the end of the page. */
export function rawTextEnd(from: i32, end: i32, name: string): i32 {
  const isScript = name === 'script';
  let at = findMarked(LESS_THAN, from);
  while (at < end) {
    if (byteAt(at + 1) === SLASH && isNameAt(at + 2, end, name)) return at;
    const next = isScript && spells(at, '<!--') ? escapedScriptEnd(at + 2, end) : at + 1;
    at = findMarked(LESS_THAN, next);
  }
  return end;
}

/** Inside `<!--` in a script, a nested `<script>` is closed by the next `</script>`, and the outer one stays open. */
function escapedScriptEnd(from: i32, end: i32): i32 {
  let nested = false;
  for (let at = from; at < end; at++) {
    if (byteAt(at) === GREATER_THAN && followsTwoDashes(at)) return at;
    if (byteAt(at) !== LESS_THAN) continue;
    if (byteAt(at + 1) === SLASH && isNameAt(at + 2, end, 'script')) {
      if (!nested) return at;
      nested = false;
    } else if (isNameAt(at + 1, end, 'script')) {
      nested = true;
    }
  }
  return end;
}

/**
 * The address after the `>` of a tag whose name ends at `from`, when each of its values is written as
 * name="value". For any other tag it gives `NONE`, and the attribute reader must decide.
 */
export function plainTagEnd(from: i32, end: i32): i32 {
  for (let at = from; at < end; at++) {
    const byte = byteAt(at);
    if (byte === GREATER_THAN) return at + 1;
    if (byte !== EQUALS) continue;
    if (byteAt(at + 1) !== DOUBLE_QUOTE || byteAt(at - 1) <= SLASH) return NONE;
    at = findMarked(DOUBLE_QUOTE, at + 2);
  }
  return NONE;
}
