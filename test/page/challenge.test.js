import { expect, test } from 'vitest';
import { challengerOf } from '../../src/page/challenge.ts';
import { replyOf } from './read-page.js';

test.each([
  [202, { 'x-amzn-waf-action': 'challenge' }, '', 'AWS WAF'],
  [403, {}, '<title>Just a moment...</title>', 'Cloudflare'],
  [200, {}, '<title>Just a moment...</title>', undefined],
  [403, {}, 'Forbidden', undefined],
])('%i %j %j is from %s', (status, headers, body, firewall) => {
  expect(challengerOf({ ...replyOf(body, headers), status })).toBe(firewall);
});
