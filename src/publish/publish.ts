// The stages of publishing: verification files, uploads, a check of the public copy, and submissions.

import { basename } from 'node:path';
import { withServices } from '../fetch/services.ts';
import type { Context } from '../model/context.ts';
import { messageOf, usageError } from '../model/errors.ts';
import type { Delivery, Reporter } from '../model/result.ts';
import type { PublishSettings } from '../settings/options.ts';
import { fileNameOf } from '../sitemap/names.ts';
import { isDamage } from '../store/database.ts';
import { withPublishState } from '../store/site-state.ts';
import { createBing } from './engines/bing.ts';
import { createGoogle } from './engines/google/client.ts';
import { indexNowKeyFrom } from './engines/indexnow.ts';
import { ownershipFiles } from './engines/ownership.ts';
import { checkPublicView } from './public-view.ts';
import type { Publication, Publishing } from './publication.ts';
import { submitTo } from './submit.ts';
import { checkTarget, targetName } from './targets/open.ts';
import { accessOf, uploadTo } from './upload.ts';
import { writeVerificationFiles } from './verification-files.ts';

/** Finds missing keys and malformed targets before the first request. */
export async function checkPublishing(settings: PublishSettings, context: Context): Promise<void> {
  const { upload, submit, remoteRobots, googleVerification, bingVerification } = settings;
  if (remoteRobots && upload.length === 0)
    throw usageError('--remote-robots needs --upload. For a local file, use --robots-txt FILE.');
  await ownershipFiles({ google: googleVerification, bing: bingVerification });
  await withServices(settings, context, async (call) => {
    const access = accessOf(settings, context, call);
    for (const url of upload) await checkTarget(url, access);
    if (submit.includes('indexnow')) indexNowKeyFrom(context.env);
    if (submit.includes('google')) createGoogle(access);
    if (submit.includes('bing')) createBing(access);
  });
}

/** Warns on a target's first use only, so that a nightly job stays quiet. */
function warnOfPlainFtp(url: string, { publishState, reporter }: Publishing): void {
  const key = `upload ${targetName(url)}` as const;
  if (!/^ftp:/i.test(url) || publishState.get(key)) return;
  reporter.warn(
    `Plain FTP sends the password to ${targetName(url)} unencrypted. Use ftps:// or sftp:// if the server has them.`,
  );
}

async function runStages(publishing: Publishing): Promise<Delivery[]> {
  const { publication, settings, context } = publishing;
  const deliveries: Delivery[] = [];
  const attempt = async (target: string, step: () => Promise<string>): Promise<void> => {
    try {
      deliveries.push({ target, ok: true, message: await step() });
    } catch (error) {
      if (context.signal?.aborted || isDamage(error)) throw error;
      deliveries.push({ target, ok: false, message: messageOf(error) });
    }
  };

  let verificationFiles: string[] = [];
  try {
    verificationFiles = await writeVerificationFiles(publishing);
  } catch (error) {
    deliveries.push({ target: settings.out, ok: false, message: messageOf(error) });
  }
  // The main sitemap goes last, so that engines never read it before its parts are there.
  const isMainSitemap = (path: string): boolean => basename(path) === fileNameOf(publication.sitemapUrl);
  const paths = [
    ...verificationFiles,
    ...publication.files.filter((path) => !isMainSitemap(path)),
    ...publication.files.filter(isMainSitemap),
  ];
  for (const url of settings.upload) {
    warnOfPlainFtp(url, publishing);
    await attempt(targetName(url), () => uploadTo(url, paths, publishing));
  }
  const isOnServer = deliveries.every(({ ok }) => ok);
  if (deliveries.some(({ ok }) => ok)) await checkPublicView(publishing);
  for (const engine of settings.submit) await attempt(engine, () => submitTo(engine, isOnServer, publishing));
  return deliveries;
}

/** Uploads and submits. One target's failure does not stop the others, and what failed stays pending. */
export function publish(
  publication: Publication,
  folder: string,
  settings: PublishSettings,
  context: Context,
  reporter: Reporter,
): Promise<Delivery[]> {
  return withServices(settings, context, (call) =>
    withPublishState(folder, reporter, (publishState) =>
      runStages({ publication, settings, context, reporter, publishState, call }),
    ),
  );
}
