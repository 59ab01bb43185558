import { expect, test } from 'vitest';
import { createRequestRules } from '../../../src/fetch/browser/request-rules.ts';
import { Site } from '../../../src/url/site.ts';

const ORIGIN = 'https://a.test';
const rules = createRequestRules(new Site({ origin: ORIGIN }), ['/admin/', '/static/']);
const part = (name, value) => `--b\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n--b--`;

function refusalOf(line, body, more) {
  const [method, address] = line.split(' ');
  return rules({ url: new URL(address, ORIGIN).href, method, headers: {}, body: body && Buffer.from(body), ...more });
}

test.each([
  ['DELETE /api/unread'],
  ['PUT /api/me'],
  ['PATCH https://api.b.test/me'],
  ['GET /logout'],
  ['GET /logout', undefined, { isScript: true }],
  ['GET /api/posts/5/delete'],
  ['GET /do?id=1&_wpnonce=abc123'],
  ['GET /admin/stats'],
  ['POST /admin/stats'],
  ['POST /cart/add.js'],
  ['POST /api/saveDraft'],
  ['POST /api/trpc/post.create'],
  ['POST /api/posts/5?_method=DELETE'],
  ['POST /api/posts/5', '_method=put'],
  ['POST /api/posts/5', undefined, { headers: { 'x-http-method-override': 'DELETE' } }],
  ['POST /graphql', '{"query":"mutation Seen($id: ID) { seen(id: $id) }"}'],
  ['POST /graphql', '[{"query":"{ a }"},{"query":"fragment F on A { a }\\nmutation { b }"}]'],
  ['POST /ajax.php', 'action=update_views&id=1'],
  ['POST /ajax.php', part('action', 'trash')],
  ['POST https://region1.google-analytics.com/g/collect'],
  ['GET https://www.facebook.com/tr/?ev=PageView'],
  ['POST /matomo.php'],
  ['POST /api/event', '{"n":"pageview","u":"https://a.test/"}'],
])('withholds %s %s', (...request) => expect(refusalOf(...request)).toBeDefined());

test.each([
  ['GET /api/posts/5'],
  ['HEAD /api/posts'],
  ['OPTIONS https://api.b.test/posts'],
  ['GET /api/update'],
  ['GET /api/stories?token=Zk3pQ9xLw2RtY7bNc4Vd'],
  ['GET https://api.b.test/admin/posts?nonce=abc123'],
  ['GET /static/delete.js?v=5', undefined, { isScript: true }],
  ['POST /api/search', '{"query":"mutation testing"}'],
  ['POST /api/search', '{"query":"delete","filter":{"action":"delete"}}'],
  ['POST /api/settings', 'null'],
  ['POST /api/getCheckout'],
  ['POST /api/pages/save-money-on-your-heating'],
  ['POST /graphql', '{"query":"query Genes { gene { mutation { name } } }"}'],
  ['POST /ajax.php', 'action=load_more&nonce=abc123'],
  ['POST /ajax.php', part('action', 'load_more')],
  ['GET https://www.googletagmanager.com/gtm.js', undefined, { isScript: true }],
  ['GET https://not-clarity.ms/data'],
  ['GET /api/collect'],
  ['POST /api/event', '{"name":"Summer fair"}'],
])('sends %s %s', (...request) => expect(refusalOf(...request)).toBeUndefined());
