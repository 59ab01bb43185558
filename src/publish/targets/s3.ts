import { extname } from 'node:path';
import aws4 from 'aws4';
import { failure, usageError } from '../../model/errors.ts';
import { firstHeader, type Reply } from '../../model/reply.ts';
import type { ServiceRequest } from '../../model/service.ts';
import type { Address } from './address.ts';
import type { Connector } from './connection.ts';
import { quote } from './errors.ts';
import { describeS3Error, errorCodeOf } from './s3-errors.ts';
import type { UploadAccess, UploadTarget } from './target.ts';

/** "Range not satisfiable": the file has no first byte. */
const EMPTY_FILE = 416;

const NOT_IMPLEMENTED = 501;
const PUBLIC_READ = 'public-read';
const GRANT_TO_ALL = /groups\/global\/AllUsers<\/URI>\s*<\/Grantee>\s*<Permission>(?:READ|FULL_CONTROL)</;

const CONTENT_TYPES: Record<string, string> = {
  '.xml': 'application/xml',
  '.txt': 'text/plain; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.xsl': 'text/xsl',
  '.json': 'application/json',
  '.csv': 'text/csv; charset=utf-8',
  // With a Content-Encoding as well, clients would unpack it once too often.
  '.gz': 'application/gzip',
};

const escapeKey = (key: string): string =>
  encodeURIComponent(key)
    .replace(/[!'()*]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll('%2F', '/');

function bucketUrl(bucket: string, region: string, { s3Endpoint, env }: UploadAccess): string {
  const endpoint = s3Endpoint || env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL;
  if (endpoint) {
    if (!/^https?:\/\/[^@?#]+$/i.test(endpoint) || !URL.canParse(endpoint)) {
      throw usageError('--s3-endpoint and AWS_ENDPOINT_URL take a URL with no login, such as https://s3.example.com.');
    }
    return `${endpoint.replace(/\/+$/, '')}/${bucket}`;
  }
  const host = `s3.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}`;
  // Amazon's certificate does not cover a bucket with dots in its name.
  return bucket.includes('.') ? `https://${host}/${bucket}` : `https://${bucket}.${host}`;
}

export function prepareS3({ name: target, host: bucket, path }: Address, access: UploadAccess): Connector {
  const setting = (name: string): string | undefined => access.env[name]?.trim() || undefined;
  const credentials = {
    accessKeyId: setting('AWS_ACCESS_KEY_ID'),
    secretAccessKey: setting('AWS_SECRET_ACCESS_KEY'),
    sessionToken: setting('AWS_SESSION_TOKEN'),
  };
  if (!credentials.accessKeyId || !credentials.secretAccessKey) {
    throw usageError(`${target} needs keys. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.`);
  }
  if (!/^[\w.-]+$/.test(bucket)) throw usageError(`${target} does not name a bucket. Write it as s3://bucket/prefix.`);
  const region = setting('AWS_REGION') ?? setting('AWS_DEFAULT_REGION') ?? 'us-east-1';
  if (!/^[\w-]+$/.test(region)) throw usageError('AWS_REGION is not the name of a region, such as eu-west-1.');
  const base = bucketUrl(bucket, region, access);
  const secrets = Object.values(credentials);

  /** Gives a reply that succeeded or that `isExpected`. */
  async function send(
    doing: string,
    { method, name, query = '', body, headers: more }: Omit<ServiceRequest, 'url'> & { name: string; query?: string },
    isExpected?: (reply: Reply) => boolean,
  ): Promise<Reply> {
    const url = new URL(base + escapeKey(`${path}/${name}`) + query);
    const type = body && { 'Content-Type': CONTENT_TYPES[extname(name).toLowerCase()] ?? 'application/octet-stream' };
    const request = {
      service: 's3',
      region,
      method,
      host: url.host,
      path: url.pathname + url.search,
      body,
      headers: { ...type, ...more },
    };
    const signed = Object.entries(aws4.sign(request, credentials).headers ?? {});
    const headers = Object.fromEntries(signed.map(([header, value]) => [header.toLowerCase(), String(value)]));
    const reply = await access.call(
      { method, url: url.href, headers, body },
      (each) => errorCodeOf(each) === 'RequestTimeout',
    );
    const failedTo = `Could not ${doing} ${name} at ${target}`;
    if (reply.kind === 'failure') {
      const advice = reply.advice ?? `Check that ${url.origin} is the right endpoint, and try again.`;
      throw failure(`${failedTo}: ${quote(reply.message, ...secrets)}. ${advice}`);
    }
    if (reply.status < 300 || isExpected?.(reply)) return reply;
    throw failure(
      `${failedTo}: ${describeS3Error(reply, { method, setsAcl: 'x-amz-acl' in headers }, region, secrets)}.`,
    );
  }

  const isMissing = (reply: Reply): boolean => reply.status === 404 && errorCodeOf(reply) !== 'NoSuchBucket';
  // S3 answers 403 for a missing file if the login may not list the bucket. Any other lack of rights fails the upload.
  const isSizeless = (reply: Reply): boolean =>
    reply.status === EMPTY_FILE || isMissing(reply) || errorCodeOf(reply) === 'AccessDenied';

  let hasAcls = true;
  const isDeclined = ({ status }: Reply): boolean => status < 500 || status === NOT_IMPLEMENTED;

  /** Undefined when there is no such file, or the key may not read its ACL. */
  async function isPublicByAcl(name: string): Promise<boolean | undefined> {
    if (!hasAcls) return false;
    const reply = await send('read the ACL of', { method: 'GET', name, query: '?acl' }, isDeclined);
    hasAcls = reply.status !== NOT_IMPLEMENTED;
    return reply.status < 300 ? GRANT_TO_ALL.test(reply.body.toString()) : undefined;
  }

  /** Replacing a file drops its ACL, so a public one must be made public again. A new file gets its index's ACL. */
  async function aclOf(name: string, lastName: string): Promise<string | undefined> {
    if (access.s3Acl) return access.s3Acl;
    const isPublic = (await isPublicByAcl(name)) ?? (name !== lastName && (await isPublicByAcl(lastName)));
    return isPublic ? PUBLIC_READ : undefined;
  }

  const bucketFolder: UploadTarget = {
    async sizeOf(name) {
      // One byte is asked for, since a refusal of HEAD does not say why.
      const reply = await send('look for', { method: 'GET', name, headers: { Range: 'bytes=0-0' } }, isSizeless);
      if (reply.status === EMPTY_FILE) return 0;
      if (reply.status >= 300) return undefined;
      return Number(firstHeader(reply.headers, 'content-range')?.split('/')[1] ?? reply.body.length);
    },
    async read(name) {
      // Here a 403 is an error: taking an unreadable file for a missing one would get it overwritten.
      const reply = await send('read', { method: 'GET', name }, isMissing);
      return reply.status < 300 ? reply.body : undefined;
    },
    async replace(files) {
      for (const { name, read } of files) {
        const acl = await aclOf(name, files.at(-1)?.name ?? name);
        await send('write', { method: 'PUT', name, body: read(), headers: acl ? { 'x-amz-acl': acl } : {} });
      }
    },
    async remove(name) {
      await send('remove', { method: 'DELETE', name }, isMissing);
    },
  };
  return () => ({ open: async () => bucketFolder, close() {} });
}
