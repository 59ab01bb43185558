// The parameters of a query that do not choose the page. The audit report's script uses this file too.

const TRACKING_PARAMS = new Set(
  `gclid gclsrc gbraid wbraid dclid gad_source gad_campaignid srsltid fbclid msclkid yclid ysclid twclid ttclid igshid
   li_fat_id mc_cid mc_eid _ga _gl _hsenc _hsmi __hstc __hssc __hsfp mkt_tok pk_campaign pk_kwd mtm_campaign mtm_kwd
   phpsessid jsessionid cfid cftoken oscsid zenid`.split(/\s+/),
);
/** Names that some sites use for a session and others for an article's number. */
const MAYBE_SESSION_PARAMS = new Set(['sid', 'sessid', 'sessionid', 'session_id']);
const LONG_TOKEN = /^(?:(?=\d*[a-z])[a-z0-9]{16,}|\d{26,})$/i;

/** Whether `param`, written as `name=value`, tracks visitors, holds a session id or is among `ignoredParams`. */
export function isIgnoredParam(param: string, ignoredParams: readonly string[]): boolean {
  const equals = param.indexOf('=');
  const name = (equals < 0 ? param : param.slice(0, equals)).toLowerCase();
  if (name.startsWith('utm_') || name.startsWith('aspsessionid') || TRACKING_PARAMS.has(name)) return true;
  if (MAYBE_SESSION_PARAMS.has(name) && LONG_TOKEN.test(param.slice(equals + 1))) return true;
  return ignoredParams.some((ignored) =>
    ignored.endsWith('*') ? name.startsWith(ignored.slice(0, -1)) : name === ignored,
  );
}
