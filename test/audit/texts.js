// Pages with enough text to be judged by their content.
import { createHash } from 'node:crypto';
import { anchors, html } from '../support/site.js';

const digestOf = (topic, index) => createHash('sha1').update(`${topic} ${index}`).digest();

/** Words that belong to `topic` alone. */
export const words = (topic, count = 120) =>
  Array.from({ length: count }, (_, i) =>
    String.fromCharCode(
      ...digestOf(topic, i)
        .subarray(0, 6)
        .map((byte) => 97 + (byte % 26)),
    ),
  ).join(' ');

/** Chinese characters that belong to `topic` alone, with no spaces. */
export const ideographs = (topic, count) =>
  Array.from({ length: count }, (_, i) =>
    String.fromCharCode(0x4e00 + (digestOf(topic, i).readUInt16BE() % 3000)),
  ).join('');

export const article = (title, text = words(title), head = '', ...links) =>
  html(`<main><h1>${title}</h1><p>${text}</p>${anchors(...links)}</main>`, head, title);

export const articlesAt = (...paths) => Object.fromEntries(paths.map((path) => [path, article(path)]));
