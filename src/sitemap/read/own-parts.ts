// Which of the files that an index names are ours. A name alone proves nothing, since another program's index
// may name sitemap-blog.xml too. So our index lists its sections in a comment.
import { type ByteSource, gunzipIfPacked, isGzipError, peek } from '../../text/byte-stream.ts';
import { type FileNames, fileNameOf } from '../names.ts';
import { scanSitemap } from './scan.ts';

const SECTIONS_COMMENT = /<!-- sitetrawl sections: ([\w -]+) -->/;

/** Recognises a plain sitemap, the commonest case, without loading an XML parser. */
export const OPENS_AS_URLSET = /^<\?xml[^<>]*>\s*<urlset\s/;

export const sectionsComment = (sections: string[]): string => ` sitetrawl sections: ${sections.join(' ')} `;

/** The addresses that a sitemap gives for its parts, if it is an index. */
export async function partUrlsIn(source: ByteSource): Promise<string[]> {
  const urls: string[] = [];
  for await (const events of scanSitemap(source)) {
    if (events.some((event) => event.kind === 'start' && event.format !== 'sitemapindex')) break;
    for (const event of events) if (event.kind === 'sitemap') urls.push(event.loc);
  }
  return urls;
}

/** The numbered parts, and the parts of the listed sections. Each series counts from 1, and ends at its first gap. */
export async function ownPartsIn(index: ByteSource, names: FileNames): Promise<string[]> {
  const unpacked = gunzipIfPacked(index);
  try {
    const [head, whole] = await peek(unpacked);
    const opening = head.toString();
    if (OPENS_AS_URLSET.test(opening)) return [];
    const sections = SECTIONS_COMMENT.exec(opening)?.[1]?.split(' ') ?? [];
    const named = new Set((await partUrlsIn(whole)).map(fileNameOf));
    const parts: string[] = [];
    for (const section of [undefined, ...sections]) {
      for (let number = 1; named.has(names.part(number, section)); number++) parts.push(names.part(number, section));
    }
    return parts;
  } catch (error) {
    if (isGzipError(error)) return [];
    throw error;
  } finally {
    await unpacked.return(undefined);
  }
}
