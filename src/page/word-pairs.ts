// Counts the words of a text in any script, and hashes each pair of neighbours.

const KIND = { unknown: 0, gap: 1, letter: 2, ideograph: 3, unspacedLetter: 4 };
/** Scripts without spaces are read a character at a time, and this many characters count as a word. */
const IDEOGRAPHS_PER_WORD = 2;
const UNSPACED_LETTERS_PER_WORD = 5;

const kinds = new Uint8Array(0x10000);

function classify(character: string): number {
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]/u.test(character)) return KIND.ideograph;
  if (/[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u.test(character)) return KIND.unspacedLetter;
  return /[\p{L}\p{N}\p{M}'’\u00ad\u200c\u200d]/u.test(character) ? KIND.letter : KIND.gap;
}

function kindOf(code: number): number {
  kinds[code] ||= classify(String.fromCharCode(code));
  return kinds[code] as number;
}

/** MurmurHash3's last step, so that the lowest hashes are a fair sample. */
function mix(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return (second ^ (second >>> 16)) >>> 0;
}

/** Gives the number of words, and passes `onPair` a 32-bit hash of each word with the one before it. */
export function readWordPairs(text: string, onPair: (hash: number) => void): number {
  const lowered = text.toLowerCase();
  let words = 0;
  let previous = 0;
  for (let at = 0; at < lowered.length; ) {
    let hash = lowered.charCodeAt(at++);
    const kind = kindOf(hash);
    if (kind === KIND.gap) continue;
    if (kind === KIND.letter) {
      while (at < lowered.length && kindOf(lowered.charCodeAt(at)) === KIND.letter)
        hash = Math.imul(hash, 0x01000193) ^ lowered.charCodeAt(at++);
      words++;
    } else words += 1 / (kind === KIND.ideograph ? IDEOGRAPHS_PER_WORD : UNSPACED_LETTERS_PER_WORD);
    onPair(mix(mix(previous) + hash));
    previous = hash;
  }
  return Math.ceil(words);
}
