// Pages with text of their own, for tests of what counts as content.
import { createHash } from 'node:crypto';
import { html } from './site.js';

/** A paragraph that no other topic has. */
export const prose = (topic) =>
  createHash('sha512')
    .update(String(topic))
    .digest('hex')
    .replace(/\d/g, (digit) => 'ghijklmnop'[digit])
    .replace(/.{6}/g, '$& ');

export const article = (topic, more = '', head = '') =>
  html(`<main><h1>${topic}</h1><p>${prose(topic)}</p>${more}</main>`, head, String(topic));

/** One with as much text as a real article has. */
export const longArticle = (topic, more = '', head = '') =>
  article(topic, `<p>${[1, 2, 3, 4, 5].map((part) => prose(`${topic} ${part}`)).join('')}</p>${more}`, head);

export const articlesAt = (...paths) => Object.fromEntries(paths.map((path) => [path, article(path)]));

/** Links that all have the same text, which says nothing of their targets. */
export const plainLinks = (...hrefs) => hrefs.map((href) => `<a href="${href}">more</a>`).join(' ');
