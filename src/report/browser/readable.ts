// A site's URLs and text, made fit to read. The writer and the browser both use this file.

/** Escaped bytes outside ASCII. Those inside it, such as `%2F` and `%20`, would mean something else unescaped. */
const ESCAPED_LETTERS = /(?:%[89a-f][0-9a-f])+/gi;

/** No script stacks more than four marks on a letter. */
const EXCESS_MARKS = /(?<=\p{M}{4})\p{M}+/gu;

const INVISIBLE = /[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;

/** Persian and the scripts of India spell words with these two invisible characters. */
const JOINER_IN_WORD = /^[\p{L}\p{M}][\u200c\u200d]\p{L}$/u;

const RIGHT_TO_LEFT = '\\p{sc=Arabic}\\p{sc=Hebrew}\\p{sc=Syriac}\\p{sc=Thaana}\\p{sc=Nko}\\p{sc=Adlam}';
const RIGHT_TO_LEFT_LETTER = new RegExp(`[${RIGHT_TO_LEFT}]`, 'u');
const RIGHT_TO_LEFT_PHRASE = new RegExp(`([${RIGHT_TO_LEFT}](?:[^a-zA-Z/?&="\\n]*[${RIGHT_TO_LEFT}])?\\p{M}*)`, 'u');

/** Removes what would disturb the surrounding text: direction marks, and accents stacked over other lines. */
export const contained = (text: string): string => text.replace(/\p{Bidi_Control}/gu, '').replace(EXCESS_MARKS, '');

/** `text` as it is when its escapes are not UTF-8. */
export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function visibleLetters(escapes: string): string {
  const letters = decoded(escapes);
  return letters
    .replace(INVISIBLE, (character, at: number) =>
      JOINER_IN_WORD.test(letters.slice(at - 1, at + 2)) ? character : encodeURIComponent(character),
    )
    .replace(EXCESS_MARKS, encodeURIComponent);
}

/** Escapes as letters. What cannot be seen stays escaped, so that two URLs do not look like one. */
export const readable = (text: string): string => text.replace(ESCAPED_LETTERS, visibleLetters);

/** A stretch of text. One that is right to left must be isolated, or it trades places with its neighbours. */
export interface Piece {
  text: string;
  isRightToLeft: boolean;
  /** A line may well break after it. */
  endsPart: boolean;
}

export const urlPieces = (url: string): Piece[] =>
  readable(url)
    .split(/([/?&=]+)/)
    .filter(Boolean)
    .map((text, index) => ({
      text,
      isRightToLeft: RIGHT_TO_LEFT_LETTER.test(text),
      endsPart: index > 0 && /^[/?&]/.test(text),
    }));

/** The pieces of a sentence that may quote URLs and titles. */
export const sentencePieces = (sentence: string): Piece[] =>
  readable(sentence)
    .split(RIGHT_TO_LEFT_PHRASE)
    .map((text, index) => ({ text, isRightToLeft: index % 2 === 1, endsPart: false }));
