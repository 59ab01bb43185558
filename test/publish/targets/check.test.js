import { expect, test } from 'vitest';
import { knownKeysOf } from '../../../src/publish/targets/known-hosts.ts';
import { checkTarget, targetName } from '../../../src/publish/targets/open.ts';
import { scratchFolder } from '../../support/upload-servers.js';
import { expectError } from './access.js';

test.each([
  ['ftp://me:s3cret@Example.com/www/', 'ftp://me@example.com/www'],
  ['ftps://me@example.com:s3cret@example.com:990', 'ftps://me%40example.com@example.com:990'],
  ['sftp://me@[::1]:2222/~/www', 'sftp://me@[::1]:2222/~/www'],
  ['s3://site/', 's3://site'],
  ['ftp://me:12/s3cret@example.com', 'the --upload URL'],
  ['ftp://me:a@b/s3cret@example.com', 'the --upload URL'],
])('%s is called %s', (url, name) => expect(targetName(url)).toBe(name));

test.each([
  ['https://me:s3cret@example.com', {}, /starts with ftp:/],
  ['ftp://me:s3cret#1@example.com', {}, /not of the form/],
  ['ftp://me:s3cret@example.com/a%0D%0Ab', {}, /not of the form/],
  ['ftp://example.com', {}, /names no user/],
  ['ftp://me@example.com', {}, /SITETRAWL_UPLOAD_PASSWORD/],
  ['sftp://me@example.com', {}, /needs a login/],
  ['sftp://me@example.com', { sshKey: 'no-such-key' }, /--ssh-key.*no such file/],
  ['sftp://me:s3cret@example.com', { knownHosts: 'no-such-file' }, /--known-hosts/],
  ['sftp://me:s3cret@example.com', { hostKey: 'ab:cd' }, /--host-key takes/],
  ['s3://site', {}, /AWS_ACCESS_KEY_ID/],
  ['s3://id:s3cret@site', {}, /Keys go in/],
  ['s3://site', { s3Endpoint: 'a.test', env: { AWS_ACCESS_KEY_ID: 'a', AWS_SECRET_ACCESS_KEY: 'b' } }, /--s3-endpoint/],
])('%s with %o is a usage error', (url, access, pattern) =>
  expectError(checkTarget(url, { env: { HOME: scratchFolder() }, ...access }), pattern, 'usage'),
);

test.each([
  ['other.test,WWW.example.com', 22, 1],
  ['*.example.co?', 22, 1],
  ['[www.example.com]:2222', 2222, 1],
  ['www.example.com', 2222, 0],
  ['*.example.com,!www.*', 22, 0],
  ['example.com', 22, 0],
  ['#,www.example.com', 22, 0],
  ['@cert-authority *', 22, 0],
])('the known_hosts entry %s gives www.example.com:%i %i keys', (hosts, port, count) => {
  expect(knownKeysOf(`${hosts} ssh-ed25519 AAAA\r\n`, 'www.example.com', port).trusted).toHaveLength(count);
});
