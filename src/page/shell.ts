// What a page's scripts suggest before they run.
import { crc32 } from 'node:zlib';
import { type Element, type Scan, SHELL_TEXT_BYTES } from './html/scanner.ts';

/** About "Loading, please wait" or "You need to enable JavaScript to run this app". */
const PLACEHOLDER_BYTES = 50;
const RUNNABLE_SCRIPT = /^(?:module)?$|(?:java|ecma)script/i;

const isScript = ({ name, attributes }: Element): boolean =>
  name === 'script' && RUNNABLE_SCRIPT.test(attributes.type?.trim() ?? '');

/** True when a page seems to have no content until its scripts run. */
export function looksLikeShell({ elements, mainText, mountPoint, links, headingHtml }: Scan): boolean {
  if (mainText.length >= SHELL_TEXT_BYTES || !elements.some(isScript)) return false;
  if (mountPoint === 'empty') return true;
  if (mainText.length >= PLACEHOLDER_BYTES || headingHtml !== '') return false;
  return mountPoint === 'filled' || links.length === 0 || mainText.length === 0;
}

/** Equal for pages that are likely to run the same code. Undefined for a page with no script. */
export function scriptsKeyOf({ elements }: Scan, isListing: boolean): number | undefined {
  // A relative address differs with the page's folder, and a query often holds a time.
  const names = elements.filter(isScript).map(({ attributes }) => attributes.src?.replace(/^[./]+|\?.*/gs, '') ?? '');
  return names.length === 0 ? undefined : crc32(JSON.stringify([names.sort(), isListing]));
}
