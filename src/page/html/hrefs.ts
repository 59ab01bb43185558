export function withoutFragment(href: string): string {
  const hash = href.indexOf('#');
  // A space before the fragment belongs to the URL, and would be trimmed without the `#` after it.
  return hash < 0 ? href : href.slice(0, href.charCodeAt(hash - 1) <= 0x20 ? hash + 1 : hash);
}
