// The rule is tested on addresses as text: no connection is made.
import { expect, test } from 'vitest';
import { isPrivateAddress, isPrivateHost, mayLeadTo } from '../../src/url/address.ts';

const PUBLIC = '203.0.113.7';

test.each([
  ...['0.0.0.0', '10.1.2.3', '100.64.0.1', '127.0.0.2', '169.254.0.1', '172.31.255.255', '192.168.1.1', '224.0.0.1'],
  ...['::', '::1', 'fd00::1', 'fe80::1', 'fe80::1%lo', '::ffff:127.0.0.1', '::ffff:a00:1', '64:ff9b::10.0.0.1'],
])('%s is private', (address) => expect(isPrivateAddress(address)).toBe(true));

test.each([PUBLIC, '172.32.0.0', '2001:db8::1', `::ffff:${PUBLIC}`, `64:ff9b::${PUBLIC}`])('%s is public', (address) =>
  expect(isPrivateAddress(address)).toBe(false),
);

test.each([
  [[PUBLIC], [PUBLIC], true],
  [[PUBLIC], [PUBLIC, '10.0.0.1'], false],
  [[PUBLIC, '10.0.0.1'], ['127.0.0.1'], false],
  [[], ['127.0.0.1'], false],
  [['127.0.0.1'], ['10.0.0.1'], true],
])('%j may lead to %j: %s', (site, target, allowed) => expect(mayLeadTo(site, target)).toBe(allowed));

test.each(['localhost', 'app.localhost', '10.0.0.5', '169.254.1.1', '[::1]', '[fd00::1]'])(
  'the host %s is private',
  (hostname) => expect(isPrivateHost(hostname)).toBe(true),
);

test.each(['example.com', '10.example.com', 'notlocalhost', '172.32.0.1', '[2001:db8::1]'])(
  'the host %s is not private',
  (hostname) => expect(isPrivateHost(hostname)).toBe(false),
);
