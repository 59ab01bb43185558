// Templates in which every value is text, unless it is itself the result of a template.
import { formatCount } from '../../model/text.ts';
import { contained, type Piece, sentencePieces, urlPieces } from '../browser/readable.ts';
import { isWebUrl, withoutOrigin } from '../browser/rows.ts';
import { type View, viewHash } from '../browser/view.ts';

export interface Markup {
  readonly source: string;
}

type Content = Markup | string | number | false | undefined | Content[];

function sourceOf(content: Content): string {
  if (content === false || content === undefined) return '';
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  if (typeof content === 'object') return content.source;
  return contained(String(content))
    .replace(/[^\P{Cc}\n]/gu, ' ')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const html = (parts: TemplateStringsArray, ...values: Content[]): Markup => ({
  source: parts.map((part, index) => part + sourceOf(values[index])).join(''),
});

const pieceMarkup = ({ text, isRightToLeft, endsPart }: Piece): Markup =>
  isRightToLeft ? html`<bdi>${text}</bdi>` : html`${text}${endsPart && html`<wbr>`}`;

/** A URL in letters, which breaks after its slashes. */
export const urlText = (url: string): Markup => html`${urlPieces(url).map(pieceMarkup)}`;

/** Text that may quote a site's URLs and titles. */
export const sentence = (text: string): Markup => html`${sentencePieces(text).map(pieceMarkup)}`;

export const urlLink = (url: string, origin: string): Markup =>
  isWebUrl(url)
    ? html`<a class="url" href="${url}" rel="noreferrer">${urlText(withoutOrigin(url, origin))}</a>`
    : html`<span class="url">${url}</span>`;

/** Text that the report's script makes a link to a view of the page table, if that view has rows. */
export const viewLink = (view: Partial<View>, content: Content): Markup =>
  html`<a data-view="${viewHash(view)}">${content}</a>`;

/** As `viewLink`, for words that are of no use without the link, and stay hidden. */
export const tableLink = (show: string, text: string): Markup =>
  html`<a class="to-table" data-view="${viewHash({ show })}" hidden>${text}</a>`;

/** The note under a truncated list. False if nothing was left out. */
export const andMore = (count: number, file: string): Markup | false =>
  count > 0 && html`<p class="aside">And ${formatCount(count)} more, in ${file}.</p>`;

export const percent = (part: number, whole: number): number =>
  whole > 0 ? Math.round((part / whole) * 10_000) / 100 : 0;

export const longDate = (isoTime: string): string =>
  new Date(isoTime).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
