import { expect, test } from 'vitest';
import { audit } from '../../src/index.ts';
import { anchors, html, pagesAt, serveSite } from '../support/site.js';
import { createWorkspace, findProgram } from '../support/workspace.js';

const WORDS = 'Words that the server wrote. '.repeat(20);
const inHead = (tag) => `<script>document.head.insertAdjacentHTML('beforeend', '${tag}')</script>`;

test.skipIf(!findProgram('chromium', 'google-chrome'))('the audit names what exists only after rendering', async () => {
  const pages = {
    '/clock': html(`${WORDS}<script>document.write('12:00')</script>`),
    '/content': html(`<script>document.write('${WORDS}')</script>`),
    '/links': html(`${WORDS}<script>document.write('<a href="/hidden">x</a>')</script>`),
    '/canonical': html(`C ${WORDS}`, inHead('<link rel="canonical" href="/clock">')),
    '/added': html(`A ${WORDS}`, inHead('<meta name="robots" content="noindex">')),
    '/removed': html(
      `R ${WORDS}`,
      '<meta name="robots" content="noindex"><script>document.querySelector("meta").remove()</script>',
    ),
  };
  const site = await serveSite({ '/': html(anchors(...Object.keys(pages))), ...pages, ...pagesAt('/hidden') });
  const { out, state, env } = createWorkspace();
  const { findings } = await audit(site.origin, { out, state, env, render: 'always' });
  const found = findings.filter(({ rule }) => rule === 'needs-javascript');
  expect(Object.fromEntries(found.map(({ url, evidence }) => [url.slice(site.origin.length), evidence]))).toEqual({
    '/content': expect.stringContaining('0 characters as served'),
    '/links': expect.stringContaining(`such as to ${site.origin}/hidden`),
    '/canonical': expect.stringContaining(`${site.origin}/clock after rendering`),
    '/added': expect.stringContaining('only after rendering'),
    '/removed': expect.stringContaining('the served HTML says noindex'),
  });
});
