export interface Refresh {
  delaySeconds: number;
  href: string;
}

/** Reads the value of a `Refresh` header or meta tag. One that only reloads the page gives undefined. */
export function parseRefresh(content: string | undefined): Refresh | undefined {
  const found = /^\s*(\d[\d.]*|\.[\d.]*)[\s;,]+(?:url\s*=\s*)?/i.exec(content ?? '');
  if (!found || content === undefined) return undefined;
  let href = content.slice(found[0].length).trim();
  const quote = href[0];
  if (quote === '"' || quote === "'") href = href.slice(1).split(quote, 1)[0] ?? '';
  return href ? { delaySeconds: Number.parseInt(`0${found[1]}`, 10), href } : undefined;
}
