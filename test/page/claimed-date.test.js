import { expect, test } from 'vitest';
import { claimDate } from '../../src/page/claimed-date.ts';
import { NOW_MS, replyOf } from './read-page.js';

const inSeconds = (seconds) => new Date(NOW_MS + seconds * 1000).toUTCString();

test.each([
  ['a minute old', inSeconds(-60), {}, 'credible'],
  ['now', inSeconds(0), {}, 'recent'],
  ['now on a slow clock', inSeconds(-600), { date: inSeconds(-600) }, 'recent'],
  ['now on a fast clock', inSeconds(60), { date: inSeconds(60) }, 'recent'],
  ['a cached echo', inSeconds(-600), { date: inSeconds(0), age: '600' }, 'not-credible'],
  ['old, from a cache', inSeconds(-9000), { date: inSeconds(0), age: '600' }, 'credible'],
  ['in the future', inSeconds(60), {}, 'not-credible'],
  ['the epoch', 'Thu, 01 Jan 1970 00:00:00 GMT', {}, 'not-credible'],
  ['today in the far east', '2025-06-16', {}, 'credible'],
  ['the day after', '2025-06-17', {}, 'not-credible'],
  ['unparsable', 'soon', {}, undefined],
])('%s', (_, text, headers, trust) => expect(claimDate(text, replyOf('', headers))?.trust).toBe(trust));
