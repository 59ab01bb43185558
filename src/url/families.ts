// The families of URL that can go on without end: those with a query, a page number, a date or a token.

import { withoutQuery } from './normalise.ts';
import { isPageParam, listOf } from './pagination.ts';

export interface Param {
  name: string;
  value: string;
}

export interface UrlFamily {
  /** The shape of the path, with `#` for a number and `*` for a token. */
  pathShape: string;
  /** The shape of the path and the names of the parameters. URLs with the same shape are one family. */
  shape: string;
  /** Its parameters, apart from a page number. */
  params: Param[];
  /** Set for a page of a list or of a calendar. */
  series?: { kind: 'list' | 'calendar'; name: string };
  hasTokenInPath: boolean;
  /** Set for filters in the path: the path of the listing that they narrow, and how many they are. */
  pathFilters?: { listing: string; count: number };
}

const DATE = String.raw`\d{4}(?:[/-]|%2F)\d\d?(?:(?:[/-]|%2F)\d\d?)?`;
const DATE_IN_PATH = new RegExp(String.raw`/${DATE}(?:/(?:list|month|week|day|-))?(?:/|\.html?)?$`);
/** Anywhere else, a number such as 202601 is likelier to be an id than a month. */
const PERIOD_IN_CALENDAR =
  /\/(?:[ck]al(?:end[a-z]{2,4})?|agenda|events)\/(?:(?:month|week|day)\/)?\d{4}(?:-?W?\d\d|\d{4})?\/?$/i;
const DATE_VALUE = new RegExp(`^${DATE}$`);
const DATE_PARAM = /^(?:y|yr|year|month|mon|day|week|date|(?:cal|calendar|event)[-_]?(?:date|month|year|day))$/i;
/** Letters and digits mixed, or as many digits as a timestamp has. A slug has hyphens between its words. */
const TOKEN = /^(?:(?=[a-f-]*\d)(?=[\d-]*[a-f])[\da-f-]{7,}|(?=\D*\d\D+\d)[\w]{10,}|[\d.]{10,})$/i;
const MIXED_TOKEN = String.raw`(?=[a-z]*\d+[a-z]+\d)[a-z\d]{16,}`;
const UUID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;
/** ASP.NET puts the session in the path for a visitor that keeps no cookies, as in /(S(abc))/. */
const PATH_SESSION = String.raw`\((?:[a-z]\([\w-]+\))+\)`;
const TOKEN_SEGMENT = new RegExp(`(?<=/)(?:${MIXED_TOKEN}|${UUID}|${PATH_SESSION})(?=/|$)`, 'gi');
/** Spares nearly every URL the slower tests. */
const MAY_HAVE_FAMILY = /\?|\d(?:\/[a-z-]{1,5})?(?:\/|\.html?)?$|\/(?:[a-z\d]{16}|[\da-f]{8}-|\()/i;
const MAX_TOKEN_LENGTH = 200;

function paramsOf(path: string): Param[] {
  const query = path.slice(withoutQuery(path).length + 1);
  return query
    .split('&')
    .filter(Boolean)
    .map((param) => {
      const [name = ''] = param.split('=', 1);
      return { name, value: param.slice(name.length + 1) };
    });
}

const withParams = (bare: string, params: Param[]): string =>
  params.length === 0 ? bare : `${bare}?${params.map(({ name, value }) => `${name}=${value}`).join('&')}`;

export function withoutParam(path: string, name: string): string {
  const others = paramsOf(path).filter((param) => param.name !== name);
  return withParams(withoutQuery(path), others);
}

export const isAddress = ({ value }: Param): boolean => /^(?:https?(?::|%3A)|\/|%2F)/i.test(value);

/** A value that is made anew for each link: a token, or the address of the page that has the link. */
export const isMadeUp = (param: Param): boolean =>
  isAddress(param) ||
  param.value.length > MAX_TOKEN_LENGTH ||
  (TOKEN.test(param.value) && !DATE_VALUE.test(param.value));

export const isDateParam = ({ name, value }: Param): boolean =>
  DATE_VALUE.test(value) || (DATE_PARAM.test(name) && /\d/.test(value));

/** Undefined for a plain path. */
export function familyOf(path: string): UrlFamily | undefined {
  if (!MAY_HAVE_FAMILY.test(path)) return undefined;
  const bare = withoutQuery(path);
  const withoutTokens = bare.replace(TOKEN_SEGMENT, '*');
  const hasTokenInPath = withoutTokens !== bare;
  const isDated = DATE_IN_PATH.test(bare) || PERIOD_IN_CALENDAR.test(bare);
  const list = listOf(path);
  if (bare === path && !hasTokenInPath && !isDated && list === undefined) return undefined;

  const all = paramsOf(path);
  const params = all.filter(({ name, value }) => !(isPageParam(name) && /^-?\d+$/.test(value)));
  const pathShape = withoutTokens.replace(/\d+/g, '#');
  const names = [...new Set(all.map(({ name }) => name))].sort();
  const shape = names.length === 0 ? pathShape : `${pathShape}?${names.join('&')}`;
  const family: UrlFamily = { pathShape, shape, params, hasTokenInPath };
  if (list !== undefined) family.series = { kind: 'list', name: list };
  else if (isDated || params.some(isDateParam)) family.series = { kind: 'calendar', name: shape };
  return family;
}

/** Whether a link leads to content, as opposed to another view of a list or a calendar. */
export function isContentLink(path: string, from: UrlFamily): boolean {
  const family = familyOf(path);
  return !family || (!family.series && family.shape !== from.shape && !family.params.some(isMadeUp));
}
