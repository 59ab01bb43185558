// The files that prove to Google and Bing who owns a site. Each engine issues its own token.
import { usageError } from '../../model/errors.ts';

export const BING_FILE = 'BingSiteAuth.xml';

export interface OwnershipFile {
  name: string;
  content: string;
}

function googleFile(given: string): OwnershipFile {
  // The length keeps out the meta tag's token, which has 43 characters and would never verify as a file.
  const token = /^(?:google)?(?!google)([a-z\d]{8,32})(?:\.html)?$/i.exec(given.trim())?.[1];
  if (!token) {
    throw usageError(
      '--google-verification takes the name of the file that Search Console offers under "HTML file", such as google0123456789abcdef.html. The "HTML tag" and DNS tokens are different ones.',
    );
  }
  const name = `google${token}.html`;
  return { name, content: `google-site-verification: ${name}` };
}

async function bingFile(given: string): Promise<OwnershipFile> {
  const token = given.trim();
  if (!/^[a-f\d]{32}$/i.test(token)) {
    throw usageError(
      '--bing-verification takes 32 hexadecimal digits. Copy them from the BingSiteAuth.xml or the msvalidate.01 tag that Bing Webmaster Tools offers.',
    );
  }
  const { create } = await import('xmlbuilder2');
  return { name: BING_FILE, content: `${create({ users: { user: token } }).end({ prettyPrint: true })}\n` };
}

/** The files to serve at the site's root. */
export async function ownershipFiles({ google, bing }: { google?: string; bing?: string }): Promise<OwnershipFile[]> {
  return [...(google === undefined ? [] : [googleFile(google)]), ...(bing === undefined ? [] : [await bingFile(bing)])];
}
