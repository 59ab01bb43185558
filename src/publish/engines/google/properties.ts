// Choosing among the Search Console properties that an account can see.
import { failure } from '../../../model/errors.ts';
import { joinWords, shorten } from '../../../model/text.ts';
import { listOf, textOf } from '../replies.ts';
import { grantAdvice } from './errors.ts';

const DOMAIN = 'sc-domain:';
const MAX_PROPERTIES_SHOWN = 5;

export type Permission = 'none' | 'read' | 'write';

export interface Property {
  /** `https://www.example.com/` or `sc-domain:example.com`. */
  name: string;
  permission: Permission;
}

/** Both `siteOwner` and `SITE_OWNER` are documented. A level that we do not know is left for Google to judge. */
function permissionOf(level: string): Permission {
  if (/unverified/i.test(level)) return 'none';
  return /restricted/i.test(level) ? 'read' : 'write';
}

export const propertiesOf = (entries: unknown): Property[] =>
  listOf(entries)
    .map((entry) => ({
      name: textOf(entry.siteUrl) ?? '',
      permission: permissionOf(textOf(entry.permissionLevel) ?? ''),
    }))
    .filter(({ name }) => name);

const isDomain = ({ name }: Property): boolean => name.startsWith(DOMAIN);

/** `url` normalised, so that case, escapes and international host names compare equal. */
const parsed = (url: string): URL | undefined => (URL.canParse(url) ? new URL(url) : undefined);

function covers(property: Property, url: string): boolean {
  const target = parsed(url);
  const own = parsed(isDomain(property) ? `http://${property.name.slice(DOMAIN.length)}` : property.name);
  if (!target || !own) return false;
  return isDomain(property) ? `.${target.hostname}`.endsWith(`.${own.hostname}`) : target.href.startsWith(own.href);
}

function describeMissingAccess(all: Property[], covering: Property[], siteUrl: string, email: string): string {
  const readOnly = covering.find(({ permission }) => permission === 'read');
  if (readOnly) return `Restricted permission on ${readOnly.name} is not enough to submit. ${grantAdvice(email)}`;
  if (covering[0]) {
    return `The Search Console property ${covering[0].name} is not verified for this account. Verify it; --google-verification TOKEN writes the file for that. ${grantAdvice(email)}`;
  }
  const names = all.slice(0, MAX_PROPERTIES_SHOWN).map(({ name }) => shorten(name));
  if (all.length > MAX_PROPERTIES_SHOWN) names.push('more');
  const seen =
    names.length > 0 ? ` The account sees ${joinWords(names, 'and')}; the scheme and "www." must match.` : '';
  return `No Search Console property that the account can use covers ${siteUrl}.${seen} ${grantAdvice(email)}`;
}

export interface Wanted {
  siteUrl: string;
  /** A sitemap or a page that the property should cover too. */
  url?: string;
  permission: Exclude<Permission, 'none'>;
}

/** The best property: one that covers the URL too, then the stronger permission, then the narrowest. */
export function chooseProperty(all: Property[], { siteUrl, url = siteUrl, permission }: Wanted, email: string): string {
  const covering = all.filter((property) => covers(property, siteUrl));
  const [best] = covering
    .filter((property) => property.permission === 'write' || property.permission === permission)
    .sort(
      (a, b) =>
        Number(covers(b, url)) - Number(covers(a, url)) ||
        Number(b.permission === 'write') - Number(a.permission === 'write') ||
        Number(isDomain(a)) - Number(isDomain(b)) ||
        b.name.length - a.name.length,
    );
  if (!best) throw failure(describeMissingAccess(all, covering, siteUrl, email));
  return best.name;
}

/** Every property that may hold a sitemap of the site, the best first. It throws when there is none. */
export function readableProperties(all: Property[], siteUrl: string, email: string): string[] {
  const best = chooseProperty(all, { siteUrl, permission: 'read' }, email);
  const readable = all.filter((property) => property.permission !== 'none' && covers(property, siteUrl));
  return [...new Set([best, ...readable.map(({ name }) => name)])];
}
