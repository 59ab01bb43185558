// Templates in which every value is text, unless it is itself the result of a template.
import { formatCount } from '../../model/text.ts';
import { isWebUrl, withoutOrigin } from '../browser/rows.ts';

export interface Markup {
  readonly source: string;
}

type Content = Markup | string | number | false | undefined | Content[];

function sourceOf(content: Content): string {
  if (content === false || content === undefined) return '';
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  if (typeof content === 'object') return content.source;
  return String(content)
    .replace(/[^\P{Cc}\n]/gu, ' ')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const html = (parts: TemplateStringsArray, ...values: Content[]): Markup => ({
  source: parts.map((part, index) => part + sourceOf(values[index])).join(''),
});

export const urlLink = (url: string, origin: string): Markup =>
  isWebUrl(url)
    ? html`<a class="url" href="${url}" rel="noreferrer">${withoutOrigin(url, origin)}</a>`
    : html`<span class="url">${url}</span>`;

/** It stays hidden unless the page table works. */
export const tableLink = (filter: string, text: string): Markup =>
  html`<a class="to-table" href="#pages" data-filter="${filter}" hidden>${text}</a>`;

/** Says that a list was cut short, if it was. */
export const andMore = (count: number, file: string): Markup | false =>
  count > 0 && html`<p class="aside">And ${formatCount(count)} more, in ${file}.</p>`;

export const percent = (part: number, whole: number): number =>
  whole > 0 ? Math.round((part / whole) * 10_000) / 100 : 0;

export const longDate = (isoTime: string): string =>
  new Date(isoTime).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
