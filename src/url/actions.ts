// Links that do something when they are followed, such as filling a cart or ending a session.
import { withoutQuery } from './normalise.ts';

const LOG_OUT = '(?:customer[-_]?|user[-_]?)?(?:log|sign)[-_]?(?:out|off)';
/** Under other folders, such as /docs/, a page with this name is likelier to be about logging out. */
const ACCOUNT_FOLDER =
  '(?:[a-z]{2}(?:-[a-z]{2})?|(?:my-?)?accounts?|users?|customers?|members?|auth|sessions?|admin|index\\.php)';
const ADD_TO = '(?:add|remove)[-_]?(?:to|from)[-_]?(?:cart|basket|bag|wish[-_]?list|compare)';

const ACTING_PATHS = [
  new RegExp(`^(?:/${ACCOUNT_FOLDER})*/${LOG_OUT}(?:\\.(?:php|aspx?|jsp|do|cfm))?/?$`, 'i'),
  /\/Special:UserLogout$/i,
  /^(?:\/[a-z]{2}|\/checkout)?\/(?:cart|basket|wishlist(?:\/index)?)\/(?:add|remove|delete|change|update|clear|empty)(?:\/|\.js$|$)/i,
  new RegExp(`^/${ADD_TO}(?:/|\\.php$|$)`, 'i'),
];

const ACTING_PARAM = new RegExp(
  `[?&](?:(?:${ADD_TO}|${LOG_OUT}|remove_item|empty[-_]cart)(?:=|&|$)|` +
    `(?:action|act|do|op|mode|task|cmd)=(?:${LOG_OUT}|${ADD_TO}|add_product|buy_now|delete|unsubscribe|yith-woocompare-add-product)(?:&|$)|` +
    'route=(?:account(?:/|%2F)logout|checkout(?:/|%2F)cart(?:/|%2F|\\.)add)|title=Special(?::|%3A)UserLogout)',
  'i',
);

/** A quick first test, so that few URLs reach the slower ones. */
const MAY_ACT = /out|off|cart|basket|bag|list|compare|\?/i;

export function isActionLink(path: string): boolean {
  if (!MAY_ACT.test(path)) return false;
  const bare = withoutQuery(path);
  return ACTING_PATHS.some((pattern) => pattern.test(bare)) || ACTING_PARAM.test(path);
}
