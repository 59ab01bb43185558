import { type Scan, SHELL_TEXT_BYTES } from './html/scanner.ts';

/** About "Loading, please wait" or "You need to enable JavaScript to run this app". */
const PLACEHOLDER_BYTES = 50;
const RUNNABLE_SCRIPT = /^(?:module)?$|(?:java|ecma)script/i;

/** True when a page seems to have no content until its scripts run. */
export function looksLikeShell({ elements, mainText, mountPoint, links, headingHtml }: Scan): boolean {
  if (mainText.length >= SHELL_TEXT_BYTES) return false;
  if (
    !elements.some(({ name, attributes }) => name === 'script' && RUNNABLE_SCRIPT.test(attributes.type?.trim() ?? ''))
  )
    return false;
  if (mountPoint === 'empty') return true;
  if (mainText.length >= PLACEHOLDER_BYTES || headingHtml !== '') return false;
  return mountPoint === 'filled' || links.length === 0 || mainText.length === 0;
}
