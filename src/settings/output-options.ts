// The options for the sitemap's files, and for publishing them.
import { ENGINE_NAMES } from '../model/engines.ts';
import { MAX_SITEMAP_URLS } from '../model/limits.ts';
import { choice, many, path, someOf, text, toggle, whole } from './kinds.ts';
import { option } from './option.ts';
import { sections } from './sections.ts';
import { baseUrl, uploadUrl } from './web-kinds.ts';

export const FILE_OPTIONS = {
  out: option(path('DIR'), 'Folder to write to', '.'),
  format: option(someOf(['xml', 'txt']), 'Formats to write', ['xml']),
  gzip: option(toggle, 'Compress the files and add .gz to their names', false),
  html: option(toggle, 'Also write sitemap.html, for people to read in a browser', false),
  maxUrlsPerFile: option(whole(1, MAX_SITEMAP_URLS), 'Split the sitemap past this many URLs', MAX_SITEMAP_URLS),
  section: option(sections, 'List the URLs that match in sitemap-NAME.xml, under one index', []),
  publicUrl: option(baseUrl, "The site's public address, when you crawl a folder or a staging copy"),
  sitemapBase: option(baseUrl, "Address of the folder that serves the sitemap, if not the site's root"),
  robotsTxt: option(path('FILE'), "Add or correct the sitemap's line in this robots.txt"),
};

export const PUBLISH_OPTIONS = {
  upload: option(many(uploadUrl), 'Upload the files to this ftp://, ftps://, sftp:// or s3:// folder', []),
  submit: option(someOf(ENGINE_NAMES), 'Tell these search engines', []),
  remoteRobots: option(toggle, "Add the sitemap's line to the robots.txt in the upload folder", false),
  googleVerification: option(
    text('TOKEN', 'a token from Search Console'),
    "Write Google's ownership file for this token",
  ),
  bingVerification: option(
    text('TOKEN', 'a token from Bing Webmaster Tools'),
    "Write Bing's ownership file for this token",
  ),
  hostKey: option(text('FINGERPRINT', 'a fingerprint such as SHA256:...'), 'Trust the SFTP server that has this key'),
  knownHosts: option(path('FILE'), 'Look the SFTP server up in this file (default: ~/.ssh/known_hosts)'),
  sshKey: option(path('FILE'), 'Log in to the SFTP server with this private key'),
  s3Endpoint: option(baseUrl, "Use this S3-compatible service in place of Amazon's"),
  s3Acl: option(
    choice(['public-read', 'private', 'bucket-owner-full-control'], 'ACL'),
    'Give each file on S3 this ACL, such as public-read',
  ),
};
