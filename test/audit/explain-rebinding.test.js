import { expect, test, vi } from 'vitest';
import { moved, serveSite } from '../support/site.js';
import { page, plant } from './sites.js';

// The guard is told that the first site is public. The second one's name has no address when the redirect is
// checked, and a loopback one when the connection is made. So nothing here connects to more than loopback.
vi.mock('node:dns/promises', () => {
  let timesAsked = 0;
  async function lookup(hostname) {
    if (hostname !== 'localhost') return [{ address: '192.0.2.1', family: 4 }];
    return timesAsked++ === 0 ? [] : [{ address: '127.0.0.1', family: 4 }];
  }
  return { lookup };
});

test('a name that turns private between the check and the connection is not asked', async () => {
  const inner = await serveSite({ '/secret': page('Secret') });
  const target = `${inner.origin.replace('127.0.0.1', 'localhost')}/secret`;
  const { explain } = await plant({ '/old': moved(target) });
  const { final, finalEvidence } = await explain('/old');
  expect(final).toMatchObject({ url: target, status: null, reason: 'not-checked' });
  // It is the first request there, for robots.txt, that the connection refuses.
  expect(finalEvidence).toMatch(/robots\.txt.*private address/s);
  expect(inner.requests).toEqual([]);
});
