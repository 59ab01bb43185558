// Tells one engine what is new.
import { createHash } from 'node:crypto';
import type { EngineName } from '../model/engines.ts';
import { counted } from '../model/text.ts';
import { digestOf } from '../sitemap/write/staging.ts';
import { createBing } from './engines/bing.ts';
import { createGoogle } from './engines/google/client.ts';
import { INDEXNOW_BATCH, indexNowKeyFrom, sendToIndexNow } from './engines/indexnow.ts';
import { keyFileProblem } from './public-view.ts';
import { folderUrlOf, type Publishing } from './publication.ts';
import { sitemapUrlsOf } from './remote-robots.ts';
import { indexNowKeyOf } from './verification-files.ts';

const withoutScheme = (url: string): string => url.slice(url.indexOf('//'));

/** A key's file covers only the URLs in and below its own folder. */
function keyUrlOf(key: string, { publication, reporter }: Publishing): string {
  const folder = folderUrlOf(publication);
  if (`${publication.site}/`.startsWith(folder)) return `${folder}${key}.txt`;
  const keyUrl = `${publication.site}/${key}.txt`;
  reporter.notice(
    `IndexNow looks for its key at ${keyUrl}. Copy the key's file there, since the sitemap's folder does not cover the site.`,
  );
  return keyUrl;
}

function warnOfKeyFile(keyUrl: string, problem: string, { context, reporter }: Publishing): void {
  const keepKey = indexNowKeyFrom(context.env)
    ? ''
    : ' Where the state is not kept between runs, set SITETRAWL_INDEXNOW_KEY.';
  reporter.warn(
    `IndexNow was not told yet, since its key file ${keyUrl} ${problem}. Deploy that file with the sitemap, and then run "sitetrawl publish" or the next crawl with --submit indexnow.${keepKey}`,
  );
}

async function submitToIndexNow(publishing: Publishing): Promise<string> {
  const { publication, publishState, context, call } = publishing;
  const key = indexNowKeyOf(publishing);
  const keyUrl = keyUrlOf(key, publishing);
  await publishState.findPending(publication.listedUrls());
  // IndexNow accepts a call before it looks for the key, and then drops the URLs in silence if the key is not there.
  const problem = publishState.pendingCount() > 0 ? await keyFileProblem(keyUrl, key, publishing) : undefined;
  if (problem) {
    warnOfKeyFile(keyUrl, problem, publishing);
    return `${counted(publishState.pendingCount(), 'URL')} pending until the key file is served`;
  }
  let sent = 0;
  for (
    let pending = publishState.nextPending(INDEXNOW_BATCH);
    pending.length > 0;
    pending = publishState.nextPending(INDEXNOW_BATCH)
  ) {
    // After a move to or from `www.`, the old host's URLs cannot go in a call for the new one.
    const urls = pending.filter((url) => withoutScheme(url).startsWith(withoutScheme(`${publication.site}/`)));
    if (urls.length > 0) await sendToIndexNow({ env: context.env, call }, { key, keyUrl, urls });
    publishState.markSent(pending.length);
    sent += urls.length;
  }
  return sent === 0 ? 'nothing new to tell' : `told of ${counted(sent, 'URL')}`;
}

/** `isOnServer` is false after a failed upload. The sitemap is then submitted again by the run that uploads it. */
async function submitSitemap(
  engine: 'google' | 'bing',
  isOnServer: boolean,
  { publication, publishState, context, call }: Publishing,
): Promise<string> {
  const client = (engine === 'google' ? createGoogle : createBing)({ env: context.env, call });
  const hash = createHash('sha256');
  for (const path of publication.files) hash.update(await digestOf(path));
  const digest = hash.digest('hex');
  const pending = sitemapUrlsOf(publication).filter((url) => publishState.get(`submit ${engine} ${url}`) !== digest);
  for (const url of pending) {
    await client.submit(`${publication.site}/`, url);
    if (isOnServer) publishState.set(`submit ${engine} ${url}`, digest);
  }
  return pending.length === 0 ? 'has this sitemap already' : `was given ${pending.join(' and ')}`;
}

export const submitTo = (engine: EngineName, isOnServer: boolean, publishing: Publishing): Promise<string> =>
  engine === 'indexnow' ? submitToIndexNow(publishing) : submitSitemap(engine, isOnServer, publishing);
