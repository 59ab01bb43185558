// Brings one upload target up to date.
import { readCertificates } from '../fetch/dispatcher.ts';
import type { Context } from '../model/context.ts';
import { failure } from '../model/errors.ts';
import { SECOND_MS } from '../model/limits.ts';
import type { CallService } from '../model/service.ts';
import { formatCount } from '../model/text.ts';
import type { PublishSettings } from '../settings/options.ts';
import { fileNameOf } from '../sitemap/names.ts';
import { forbiddenFiles } from './public-view.ts';
import { folderUrlOf, type Publishing } from './publication.ts';
import { declareInRemoteRobots, ROBOTS_NAME } from './remote-robots.ts';
import { sendFiles } from './send-files.ts';
import { targetName, withTarget } from './targets/open.ts';
import type { UploadAccess } from './targets/target.ts';

export function accessOf(settings: PublishSettings, { env, signal }: Context, call: CallService): UploadAccess {
  const { retries, hostKey, knownHosts, sshKey, s3Endpoint, s3Acl } = settings;
  const ca = settings.ca === undefined ? undefined : readCertificates(settings.ca);
  return {
    env,
    signal,
    call,
    ca,
    retries,
    hostKey,
    knownHosts,
    sshKey,
    s3Endpoint,
    s3Acl,
    timeoutMs: settings.timeout * SECOND_MS,
  };
}

function permissionsAdvice(url: string, forbidden: string[]): string {
  const advice = /^s3:/i.test(url)
    ? "Add --s3-acl public-read, or allow reading in the bucket's policy"
    : 'Let the web server read it (chmod 644) and enter its folder (chmod 755)';
  const risk = forbidden.includes(ROBOTS_NAME)
    ? ' Until robots.txt can be read, Google takes the site to have no rules.'
    : '';
  return `Check its permissions. ${advice}, and see that no firewall blocks it.${risk}`;
}

/** Brings the target up to date, and says what was done. Throws if the site then forbids reading a file that was sent. */
export async function uploadTo(url: string, paths: string[], publishing: Publishing): Promise<string> {
  const { publication, settings, context, call, publishState } = publishing;
  const forbiddenKey = `forbidden ${targetName(url)}` as const;
  const sent = new Set<string>();
  const remarks = await withTarget(url, accessOf(settings, context, call), async (target) => {
    const done = await sendFiles(target, url, paths, sent, publishing);
    const wasForbidden = publishState.get(forbiddenKey)?.includes(ROBOTS_NAME) ?? false;
    if (settings.remoteRobots && (await declareInRemoteRobots(target, wasForbidden, publishing))) {
      sent.add(ROBOTS_NAME);
      done.push('named the sitemap in robots.txt');
    }
    return done;
  });

  // The sitemap is checked even if it was not sent, because a run without state cannot know that it was forbidden.
  const forbidden = await forbiddenFiles([...new Set([fileNameOf(publication.sitemapUrl), ...sent])], publishing);
  publishState.set(forbiddenKey, forbidden);
  if (forbidden.length === 0) return remarks.join(', ');
  const others = forbidden.length > 1 ? `, like ${formatCount(forbidden.length - 1)} more of the files` : '';
  throw failure(
    `${folderUrlOf(publication)}${forbidden[0]} was uploaded, but answers HTTP 403${others}. ${permissionsAdvice(url, forbidden)}`,
  );
}
