// What the reader is looking at, and how the address writes it: `#pages?show=errors&sort=-links&page=2`.
import { readable } from './readable.ts';

export interface View {
  /** The id of the element that was last jumped to. */
  place: string;
  search: string;
  /** The name of a filter. */
  show: string;
  folder: string;
  /** A column, after a minus sign when the order is descending. */
  sort: string;
  /** Which screenful of rows, from 1. */
  page: number;
  /** The page whose dialog is open. */
  url: string;
}

const TEXT_FIELDS = ['search', 'show', 'sort'] as const;

/** These are decoded before they go into the address, so that their escapes are not escaped twice. */
const PATH_FIELDS = ['folder', 'url'] as const;

export function parseView(hash: string): View {
  const [place = '', ...query] = hash.replace(/^#/, '').split('?');
  const params = new URLSearchParams(query.join('?'));
  const page = Math.max(1, Number.parseInt(params.get('page') ?? '', 10) || 1);
  const view: View = { place, search: '', show: '', folder: '', sort: '', page, url: '' };
  for (const field of TEXT_FIELDS) view[field] = params.get(field) ?? '';
  for (const field of PATH_FIELDS) view[field] = (params.get(field) ?? '').replace(/\P{ASCII}+/gu, encodeURIComponent);
  return view;
}

export function viewHash(view: Partial<View>): string {
  const params = new URLSearchParams();
  for (const field of TEXT_FIELDS) if (view[field]) params.set(field, view[field]);
  for (const field of PATH_FIELDS) if (view[field]) params.set(field, readable(view[field]));
  if (view.page && view.page > 1) params.set('page', String(view.page));
  // A fragment may hold slashes and colons, and reads better with them.
  const query = String(params).replace(/%2F|%3A/g, decodeURIComponent);
  return `#${view.place ?? 'pages'}${query && `?${query}`}`;
}
