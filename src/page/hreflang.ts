const SHAPE = /^([a-z]{2})(?:-([a-z]{4}))?(?:-([a-z]{2}))?$/i;
/** Reserved codes that name no country, though Intl knows them. */
const NOT_COUNTRIES = new Set(['UK', 'EU', 'UN', 'EZ', 'QO', 'XA', 'XB', 'ZZ']);

const names = new Map<string, Intl.DisplayNames>();

function isKnown(type: 'language' | 'script' | 'region', code: string): boolean {
  if (!names.has(type)) names.set(type, new Intl.DisplayNames('en', { type, fallback: 'none' }));
  return names.get(type)?.of(code) !== undefined;
}

/** Why Google would not accept an hreflang value, or undefined when it would. */
export function hreflangError(value: string): string | undefined {
  if (value.toLowerCase() === 'x-default') return undefined;
  const [, language, script, region] = SHAPE.exec(value) ?? [];
  if (!language) {
    return value.includes('_')
      ? 'it needs a hyphen in place of the underscore'
      : 'it is not of the form en, en-GB, zh-Hant or x-default';
  }
  if (!isKnown('language', language.toLowerCase())) return `"${language}" is not a language code`;
  if (script && !isKnown('script', script)) return `"${script}" is not a script code`;
  if (region?.toUpperCase() === 'UK') return 'the code of the United Kingdom is GB';
  if (region && (NOT_COUNTRIES.has(region.toUpperCase()) || !isKnown('region', region.toUpperCase())))
    return `"${region}" is not a country code`;
  return undefined;
}
