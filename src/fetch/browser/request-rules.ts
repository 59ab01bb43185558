// Which of a rendered page's requests are sent. They carry the user's login, so they obey the same rules as links.

import { HAZARDS, hazardOf, paramsAct } from '../../url/actions.ts';
import { normalisePath } from '../../url/normalise.ts';
import type { Param } from '../../url/params.ts';
import { firstMatch } from '../../url/pattern.ts';
import type { Site } from '../../url/site.ts';
import { paramsIn } from '../../url/tokens.ts';
import { isForCollector } from './collectors.ts';
import type { PageRequest } from './page-requests.ts';

export interface Refusal {
  evidence: string;
  /** The request may only have asked for data, so an empty page may be our doing. */
  mayBeNeeded?: boolean;
}

export type RequestRules = (request: PageRequest) => Refusal | undefined;

const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS'];
const METHOD_HEADERS = ['x-http-method-override', 'x-http-method', 'x-method-override'];

const WRITE =
  '(?:add|create|insert|save|update|edit|set|delete|remove|destroy|purge|clear|reset|send|submit|upload|publish|cancel|(?:un)?subscribe|(?:up|down)?vote|like|mark|increment|track|log[-_]?out|sign[-_]?out|register|checkout)';
/** A procedure's name, such as `save`, `saveDraft` or `draft.save`. A slug has more words. */
const NAMES_WRITE = new RegExp(`^${WRITE}(?:[-_.][a-z]+){0,2}$|^(?:[a-z]+[-_.]){1,2}${WRITE}$`);
const NAMES_READ = /^(?:get|list|search|find|fetch|load|query)[-_.]/;
const GRAPHQL_MUTATION = /(?:^|\})\s*(?:#.*\s+)*mutation\s*(?:\w+\s*)?[({@]/;

function namesWrite(name: string): boolean {
  const words = name.replace(/([a-z])(?=[A-Z])/g, '$1-').toLowerCase();
  return NAMES_WRITE.test(words) && !NAMES_READ.test(words);
}

/** The top-level text fields of a body in JSON, or in either encoding of a form. */
function fieldsOf(body: string): Param[] {
  if (body.startsWith('--'))
    return Array.from(body.matchAll(/; name="([^"]*)"\r\n\r\n(.*)/g), ([, name = '', value = '']) => ({ name, value }));
  try {
    return [JSON.parse(body)]
      .flat()
      .flatMap((each) => Object.entries(each))
      .flatMap(([name, value]) => (typeof value === 'string' ? { name, value } : []));
  } catch {
    return paramsIn(body);
  }
}

function fieldWrites({ name, value }: Param): boolean {
  if (name === '_method') return !SAFE_METHODS.includes(value.toUpperCase());
  if (name === 'query') return GRAPHQL_MUTATION.test(value);
  return ['action', 'method', 'operationName'].includes(name) && namesWrite(value);
}

/** A POST is taken for a data query unless its address, a header or a field says that it writes. */
function postWrites({ pathname, search }: URL, headers: PageRequest['headers'], body: string): boolean {
  if (METHOD_HEADERS.some((name) => !SAFE_METHODS.includes(headers[name]?.toUpperCase() ?? 'GET'))) return true;
  const lastName = pathname.split('/').findLast((segment) => /\D/.test(segment)) ?? '';
  if (namesWrite(lastName.replace(/\.(?:php|aspx?|json|js)$/, '')) || GRAPHQL_MUTATION.test(body)) return true;
  const fields = [...paramsIn(search), ...fieldsOf(body)];
  return fields.some(fieldWrites) || paramsAct(fields) || /; filename="[^"]/.test(body);
}

/** `--include` is no rule here, since an app's scripts and data rarely lie in the folder of its pages. */
export function createRequestRules(
  site: Site,
  exclude: readonly string[] = [],
  keep: readonly string[] = [],
): RequestRules {
  const excluded = firstMatch(exclude);
  const kept = firstMatch(keep);
  return ({ url: address, method, headers, body: bytes, isScript, isStyle }) => {
    const url = new URL(address);
    const body = bytes?.toString() ?? '';
    if (isForCollector(url, body)) return { evidence: 'it reports to an analytics collector' };
    if (method !== 'POST' && !SAFE_METHODS.includes(method)) return { evidence: `its method is ${method}` };
    // A file of code does nothing on the server, and patterns such as `/*?` are not aimed at it.
    if ((isScript && /\.m?js$/.test(url.pathname)) || (isStyle && url.pathname.endsWith('.css'))) return undefined;

    const own = site.own(url);
    const path = own ? site.pathOf(own) : normalisePath(url);
    const hazard = own && kept(path) !== undefined ? undefined : hazardOf(path);
    if (hazard?.kind === 'action') return { evidence: HAZARDS.action };
    if (method === 'POST' && postWrites(url, headers, body)) return { evidence: 'it is a POST that writes' };
    if (!own) return undefined;
    const pattern = excluded(path);
    if (pattern !== undefined) return { evidence: `matches --exclude ${pattern}`, mayBeNeeded: true };
    // Data often comes with an access token, and a script's request is never listed.
    if (!hazard || (hazard.kind === 'secret' && hazard.param)) return undefined;
    return { evidence: HAZARDS[hazard.kind], mayBeNeeded: true };
  };
}
