import type { Context } from '../model/context.ts';
import type { Reporter } from '../model/result.ts';
import type { CallService } from '../model/service.ts';
import type { PublishSettings } from '../settings/options.ts';
import type { ListedUrl, PublishState } from '../store/publish-state.ts';

/** A sitemap on disk that is ready to go out. */
export interface Publication {
  /** The site's public address, with no trailing slash. */
  site: string;
  sitemapUrl: string;
  /** Paths, each index after its parts. */
  files: string[];
  /** The origin that the user's login and headers are meant for. */
  loginOrigin?: string;
  listedUrls(): AsyncIterable<ListedUrl[]> | Iterable<ListedUrl[]>;
}

/** What each step of publishing works with. */
export interface Publishing {
  publication: Publication;
  settings: PublishSettings;
  context: Context;
  reporter: Reporter;
  publishState: PublishState;
  call: CallService;
}

export const wantsPublishing = ({
  upload,
  submit,
  remoteRobots,
  googleVerification,
  bingVerification,
}: PublishSettings): boolean =>
  remoteRobots ||
  upload.length + submit.length > 0 ||
  googleVerification !== undefined ||
  bingVerification !== undefined;

/** The address of the folder that the files are served from, with its trailing slash. */
export const folderUrlOf = ({ sitemapUrl }: Publication): string =>
  sitemapUrl.slice(0, sitemapUrl.lastIndexOf('/') + 1);
