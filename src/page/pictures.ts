// The pages of a gallery or a scanned book have no text of their own. A hash of their pictures keeps them from
// being taken for empty or repeated pages.
import type { PageUrl } from '../model/page.ts';
import { familyOf } from '../url/families.ts';
import { pathOf } from '../url/normalise.ts';
import { hashOfText } from './content/block-hash.ts';
import type { Content } from './content/find-content.ts';
import { scanHtml } from './html/scanner.ts';
import { readImages } from './media.ts';

/** With more text than a caption, the pictures are likelier to be those of recommended items. */
const MAX_TEXT_BYTES = 200;
const MAX_PICTURES = 20;

/** A hash of the pictures in the main part of a numbered or dated page that has little text. It scans the page anew. */
export function picturesHashOf(url: PageUrl, utf8: Buffer, content: Content): number | undefined {
  if (content.bytes > MAX_TEXT_BYTES || !familyOf(pathOf(url))?.series) return undefined;
  const inMain = scanHtml(utf8, { withMedia: true }).elements.filter((element) => element.inMain);
  const pictures = readImages(inMain, url, (href) => href, MAX_PICTURES);
  return pictures.length === 0 ? undefined : hashOfText(pictures.join('"'));
}
