// Recognises a page that only asks its visitor to log in or to consent.
import type { DocumentPage } from '../model/page.ts';
import { hasForm, type Scan } from './html/scanner.ts';

const MAX_LOGIN_TEXT_BYTES = 600;
/** A consent page lists its purposes, so it is longer. */
const MAX_CONSENT_TEXT_BYTES = 2500;
/** A page with more links than this is a page of the site that also has a form or a banner. */
const MAX_LINKS = 12;
const LOGIN_TITLE = /\b(?:(?:log|sign)[ -]?(?:in|on)\b|anmeld|connexion|iniciar sesi|inloggen)/i;
const CONSENT_TITLE =
  /\b(?:consent|cookie (?:settings|preferences|notice|wall)|uses? cookies|before you continue|(?:your|value your) privacy|privacy (?:settings|choices|preferences)|age (?:verification|check)|verify your age|zustimmung|einwilligung|bevor (?:sie|du)|avant de continuer)/i;
const ASKS_TO_AGREE = /accept|agree|allow|continue|confirm|akzeptier|zustimm|einverstanden|acept|accett|akkoord/i;

export const asksForPassword = ({ mainText, hasPasswordField }: Scan): boolean =>
  hasPasswordField && mainText.length <= MAX_LOGIN_TEXT_BYTES;

export function gateOf({ title, mainText, links, hasPasswordField }: Scan, heading: string): DocumentPage['gate'] {
  if (links.length > MAX_LINKS || mainText.length > MAX_CONSENT_TEXT_BYTES) return undefined;
  if (!hasForm() && !hasPasswordField) return undefined;
  const titles = `${title} ${heading}`;
  if (mainText.length <= MAX_LOGIN_TEXT_BYTES && (hasPasswordField || LOGIN_TITLE.test(titles))) return 'login';
  return CONSENT_TITLE.test(titles) && ASKS_TO_AGREE.test(mainText.toString()) ? 'consent' : undefined;
}
