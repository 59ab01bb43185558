import { expect, test } from 'vitest';
import { HAS_S3, startS3 } from '../../support/upload-servers.js';
import { at, expectError, upload } from './access.js';

const FILES = { 'sitemap.xml': 'new' };

const PUBLIC_ACL =
  '<Grant><Grantee><URI>http://acs.amazonaws.com/groups/global/AllUsers</URI></Grantee><Permission>READ</Permission></Grant>';

/** Records each request but those for an ACL, and sends none. `acls` has the grants of the files that exist. */
function standIn(url, env, status = 200, error = '', headers = {}) {
  const requests = [];
  const acls = {};
  const call = async (request) => {
    const [, name] = /([^/]+)\?acl$/.exec(request.url) ?? [];
    if (name)
      return { kind: 'reply', status: name in acls ? 200 : 404, headers: {}, body: Buffer.from(acls[name] ?? '') };
    requests.push(request);
    return { kind: 'reply', status, headers, body: Buffer.from(`<Error>${error}</Error>`) };
  };
  const keys = { AWS_ACCESS_KEY_ID: 'id', AWS_SECRET_ACCESS_KEY: 's3cret', AWS_SESSION_TOKEN: 'token-s3cret' };
  return { url, requests, acls, access: { call, env: { ...keys, ...env } } };
}

test.each([
  ['s3://site', {}, 'https://site.s3.us-east-1.amazonaws.com/sitemap.xml'],
  ['s3://example.com/a/', { AWS_REGION: 'eu-west-1' }, 'https://s3.eu-west-1.amazonaws.com/example.com/a/sitemap.xml'],
  ['s3://site', { AWS_ENDPOINT_URL: 'https://a.test/' }, 'https://a.test/site/sitemap.xml'],
  [
    's3://site',
    { AWS_ENDPOINT_URL: 'https://a.test', AWS_ENDPOINT_URL_S3: 'https://b.test' },
    'https://b.test/site/sitemap.xml',
  ],
])('%s with %o is at %s', async (url, env, expected) => {
  const server = standIn(url, env);
  await upload(server, FILES);
  expect(server.requests).toMatchObject([{ url: expected, headers: { 'x-amz-security-token': 'token-s3cret' } }]);
});

test('files go in order, each with its content type and no encoding', async () => {
  const server = standIn('s3://site');
  await upload(server, { 'a.xml.gz': 'x', 'key.txt': 'x', 'a.xml': 'x' });
  expect(server.requests.map(({ headers }) => [headers['content-type'], headers['content-encoding']])).toEqual([
    ['application/gzip', undefined],
    ['text/plain; charset=utf-8', undefined],
    ['application/xml', undefined],
  ]);
});

test.each([
  [301, '', { 'x-amz-bucket-region': 'eu-west-1' }, /Set AWS_REGION=eu-west-1/],
  [400, '<Code>AuthorizationHeaderMalformed</Code><Region>eu-west-2</Region>', {}, /Set AWS_REGION=eu-west-2/],
  [403, '<Code>AccessDenied</Code>', {}, /needs s3:PutObject/],
  [400, '<Code>ExpiredToken</Code>', {}, /Renew AWS_SESSION_TOKEN/],
  [503, '<Code>SlowDown</Code><Message>token-s3cret</Message>', {}, /SlowDown.*Try again later/],
])('%i %s becomes a sentence', (status, error, headers, pattern) =>
  expectError(upload(standIn('s3://site', {}, status, error, headers), FILES), pattern),
);

test.each([
  [{}, undefined, [undefined, undefined, undefined]],
  [{}, 'public-read', ['public-read', 'public-read', 'public-read']],
  [{ 'sitemap.xml': PUBLIC_ACL, 'sitemap-1.xml': '' }, undefined, [undefined, 'public-read', 'public-read']],
  [{ 'sitemap.xml': PUBLIC_ACL }, 'private', ['private', 'private', 'private']],
])('over the ACLs %j, --s3-acl %s gives %j', async (acls, s3Acl, expected) => {
  const server = standIn('s3://site');
  Object.assign(server.acls, acls);
  await upload(server, { 'sitemap-1.xml': 'x', 'sitemap-2.xml': 'x', ...FILES }, { s3Acl });
  expect(server.requests.map(({ headers }) => headers['x-amz-acl'])).toEqual(expected);
  expect(server.requests.at(-1).headers.authorization.includes('x-amz-acl')).toBe(expected.at(-1) !== undefined);
});

test.each([
  [400, 'AccessControlListNotSupported', /ACLs turned off. Drop --s3-acl/],
  [403, 'AccessDenied', /s3:PutObjectAcl/],
])('an ACL that is refused with %i %s becomes a sentence', (status, code, pattern) =>
  expectError(
    upload(standIn('s3://site', {}, status, `<Code>${code}</Code>`), FILES, { s3Acl: 'public-read' }),
    pattern,
  ),
);

test('without the right to list, a file is sent anew but never read as missing', async () => {
  const server = standIn('s3://site', {}, 403, '<Code>AccessDenied</Code>');
  expect(await at(server, (target) => target.sizeOf('sitemap.xml'))).toBeUndefined();
  await expectError(
    at(server, (target) => target.read('robots.txt')),
    /s3:ListBucket/,
  );
});

test.skipIf(!HAS_S3)("a real server's refusals become sentences", async () => {
  const server = await startS3();
  await expectError(upload(server, FILES, { env: { AWS_SECRET_ACCESS_KEY: 'bad-s3cret' } }), /AWS_SECRET_ACCESS_KEY/);
  await expectError(upload(server, FILES, { env: { AWS_ACCESS_KEY_ID: 'other' } }), /AWS_ACCESS_KEY_ID/);
  await expectError(upload({ ...server, url: 's3://missing' }, FILES), /no such bucket/);
});
