// Stand-ins for the search engines' services on loopback, built from their documented replies.
// Each gives `env` to spread into a run's environment, `calls` ({ name, method, target, headers, body }),
// and `faults`. Set `faults[name]` to a reply ({ status, headers, body }) to get it every time, or to a list
// of replies to get each once; an undefined in the list lets that call through.
import { generateKeyPairSync, verify } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { listen } from './site.js';

const ok = (body) => ({ status: 200, body });

function parseBody(type = '', body) {
  if (type.includes('json')) return JSON.parse(body);
  return type.includes('urlencoded') ? Object.fromEntries(new URLSearchParams(body)) : body || undefined;
}

async function serve(state, nameOf, answer) {
  const engine = { calls: [], faults: {}, ...state };
  engine.called = (name) => engine.calls.filter((call) => call.name === name);
  const server = createServer(async (request, response) => {
    const { method, url: target, headers } = request;
    const url = new URL(target, engine.origin);
    const body = parseBody(headers['content-type'], await text(request));
    const call = { name: nameOf(method, url.pathname), method, target, headers, body };
    engine.calls.push(call);
    const fault = engine.faults[call.name];
    call.reply = (Array.isArray(fault) ? fault.shift() : fault) ?? answer(engine, call, url);
    const { status, body: content = '' } = call.reply;
    response.writeHead(status, { 'content-type': 'application/json; charset=utf-8', ...call.reply.headers });
    response.end(typeof content === 'string' ? content : JSON.stringify(content));
  });
  engine.origin = `http://127.0.0.1:${await listen(server)}`;
  return engine;
}

function answerIndexNow(engine, { method, body }) {
  const { host, key, keyLocation, urlList } = body ?? {};
  if (method !== 'POST' || !host || !key || !(urlList?.length > 0 && urlList.length <= 10_000)) return { status: 400 };
  const folder = keyLocation ? new URL('.', keyLocation).pathname : '/';
  const belongs = (url) => new URL(url).host === host && new URL(url).pathname.startsWith(folder);
  if (!/^[a-z\d-]{8,128}$/i.test(key) || !urlList.every(belongs)) return { status: 422 };
  engine.received.push(...urlList);
  return { status: 200 };
}

/** Its one call is named `submit`, and `received` holds the accepted URLs. `env` has a key only if one is given. */
export async function serveIndexNow({ key } = {}) {
  const engine = await serve({ key, received: [] }, () => 'submit', answerIndexNow);
  engine.env = {
    SITETRAWL_INDEXNOW_ENDPOINT: `${engine.origin}/indexnow`,
    ...(key && { SITETRAWL_INDEXNOW_KEY: key }),
  };
  return engine;
}

export const bingError = (ErrorCode, words = 'Refused') => ({
  status: 400,
  body: { ErrorCode, Message: `ERROR!!! ${words}` },
});

function answerBing(engine, { name, method, body }, { searchParams }) {
  if (searchParams.get('apikey') !== engine.key) return bingError(3, 'InvalidApiKey');
  const sites = engine.sites?.map((site) => (typeof site === 'string' ? { Url: site, IsVerified: true } : site));
  if (name === 'GetUserSites') return ok({ d: sites ?? [] });
  const siteUrl = body?.siteUrl ?? searchParams.get('siteUrl');
  if (sites && !sites.some(({ Url, IsVerified }) => Url === siteUrl && IsVerified))
    return bingError(14, 'NotAuthorized');
  if (name === 'GetFeeds' && method === 'GET') return ok({ d: engine.feeds });
  if (name !== 'SubmitFeed' || method !== 'POST') return { status: 404, body: 'Endpoint not found.' };
  const times = { Submitted: `/Date(${Date.now()}-0700)/`, LastCrawled: '/Date(-11644473600000)/' };
  const feed = { Url: body.feedUrl, Type: 'Sitemap', Status: 'Pending', UrlCount: 0, ...times };
  engine.feeds = [...engine.feeds.filter(({ Url }) => Url !== feed.Url), feed];
  return ok({ d: null });
}

/**
 * Calls are named `SubmitFeed`, `GetFeeds` and `GetUserSites`. `sites` lists URLs or `{ Url, IsVerified }`;
 * without it every site is allowed. `feeds` is what GetFeeds gives.
 */
export async function serveBing({ sites, feeds = [], key = 'bing-secret-key' } = {}) {
  const engine = await serve({ key, sites, feeds }, (_, path) => path.replace('/json/', ''), answerBing);
  engine.env = { SITETRAWL_BING_KEY: key, SITETRAWL_BING_ENDPOINT: `${engine.origin}/json/` };
  return engine;
}

export const googleError = (code, reason, message = reason, status = undefined) => ({
  status: code,
  body: { error: { code, message, status, errors: [{ domain: 'global', reason, message }] } },
});

const TOKEN_URL = 'https://oauth2.googleapis.com/token';
const GOOGLE_CALLS = {
  token: /^POST \/token$/,
  sites: /^GET \/webmasters\/v3\/sites$/,
  submit: /^PUT \/webmasters\/v3\/sites\/[^/:]+\/sitemaps\/[^/:]+$/,
  sitemaps: /^GET \/webmasters\/v3\/sites\/[^/:]+\/sitemaps$/,
  query: /^POST \/webmasters\/v3\/sites\/[^/:]+\/searchAnalytics\/query$/,
  inspect: /^POST \/v1\/urlInspection\/index:inspect$/,
};
const googleCallName = (method, path) =>
  Object.keys(GOOGLE_CALLS).find((name) => GOOGLE_CALLS[name].test(`${method} ${path}`));

/** Made once, as an RSA key is slow to make. */
let keyPair;

function isValidGrant({ grant_type: type, assertion = '' } = {}, email) {
  const [head, claims, signature] = assertion.split('.');
  if (type !== 'urn:ietf:params:oauth:grant-type:jwt-bearer' || !signature) return false;
  if (!verify('sha256', Buffer.from(`${head}.${claims}`), keyPair.publicKey, Buffer.from(signature, 'base64url')))
    return false;
  const [{ alg }, { iss, aud, scope, iat, exp }] = [head, claims].map((part) =>
    JSON.parse(Buffer.from(part, 'base64url')),
  );
  const now = Date.now() / 1000;
  const isTimely = iat <= now + 60 && exp > now && exp - iat <= 3600;
  return (
    alg === 'RS256' &&
    iss === email &&
    aud === TOKEN_URL &&
    scope === 'https://www.googleapis.com/auth/webmasters' &&
    isTimely
  );
}

function grantToken(engine, { body }) {
  if (!isValidGrant(body, engine.email)) {
    return { status: 400, body: { error: 'invalid_grant', error_description: 'Invalid JWT Signature.' } };
  }
  const token = `ya29.secret-token-${engine.calls.length}`;
  engine.tokens.add(token);
  return ok({ access_token: token, expires_in: 3599, token_type: 'Bearer' });
}

const isWithin = (property, url) =>
  property.startsWith('sc-domain:')
    ? `.${new URL(url).hostname}`.endsWith(property.replace('sc-domain:', '.'))
    : url.startsWith(property);

function inspect(engine, { inspectionUrl, siteUrl }) {
  if (!isWithin(siteUrl, inspectionUrl)) {
    return googleError(403, 'forbidden', 'The inspected URL is not part of this property.', 'PERMISSION_DENIED');
  }
  if (engine.inspectionsLeft <= 0) {
    const reply = googleError(429, 'rateLimitExceeded', `Quota exceeded for ${siteUrl}.`, 'RESOURCE_EXHAUSTED');
    return { ...reply, headers: { 'retry-after': '0' } };
  }
  engine.inspectionsLeft--;
  const unknown = { verdict: 'NEUTRAL', coverageState: 'URL is unknown to Google' };
  return ok({ inspectionResult: { indexStatusResult: engine.inspections[inspectionUrl] ?? unknown } });
}

function query(engine, { startDate, endDate, dimensionFilterGroups = [], startRow = 0, rowLimit = 1000 }) {
  if (!(startDate <= endDate) || rowLimit > 25_000) return googleError(400, 'invalidParameter');
  const filters = dimensionFilterGroups.flatMap((group) => group.filters);
  const rows = Object.entries(engine.impressions)
    .filter(([url]) => filters.every(({ expression }) => url.includes(expression)))
    .slice(startRow, startRow + rowLimit)
    .map(([url, impressions]) => ({ keys: [url], clicks: 0, impressions, ctr: 0, position: 1 }));
  return ok({ rows: rows.length > 0 ? rows : undefined, responseAggregationType: 'byPage' });
}

function answerGoogle(engine, call, { pathname }) {
  const { name, headers, body } = call;
  if (!name) return { status: 404, body: 'Not Found' };
  if (name === 'token') return grantToken(engine, call);
  if (!engine.tokens.has(headers.authorization?.replace('Bearer ', ''))) return googleError(401, 'authError');
  const entries = engine.properties.map((each) =>
    typeof each === 'string' ? { siteUrl: each, permissionLevel: 'siteFullUser' } : each,
  );
  if (name === 'sites') return ok(entries.length > 0 ? { siteEntry: entries } : {});
  const [inPath, , path] = pathname.split('/').slice(4).map(decodeURIComponent);
  call.property = inPath ?? body.siteUrl;
  const level = entries.find(({ siteUrl }) => siteUrl === call.property)?.permissionLevel ?? '';
  if (!(name === 'submit' ? /owner|full/i : /owner|full|restricted/i).test(level)) {
    return googleError(403, 'forbidden', `User does not have sufficient permission for site '${call.property}'.`);
  }
  if (name === 'inspect') return inspect(engine, body);
  if (name === 'query') return query(engine, body);
  if (name === 'sitemaps') return ok(engine.sitemaps.length > 0 ? { sitemap: engine.sitemaps } : {});
  if (!isWithin(call.property, path))
    return googleError(400, 'invalidParameter', `Could not process sitemap '${path}'`);
  const sitemap = { path, lastSubmitted: new Date().toISOString(), isPending: true, warnings: '0', errors: '0' };
  engine.sitemaps = [...engine.sitemaps.filter((each) => each.path !== path), sitemap];
  return { status: 204 };
}

/**
 * Calls are named `token`, `sites`, `submit`, `sitemaps`, `query` and `inspect`. These may be given, or changed later:
 * `properties` (names or `{ siteUrl, permissionLevel }`), `sitemaps` (Google's objects), `inspections` (URL to
 * indexStatusResult), `inspectionsLeft` and `impressions` (URL to count). `tokens.clear()` makes every token expire.
 */
export async function serveGoogle(given = {}) {
  keyPair ??= generateKeyPairSync('rsa', { modulusLength: 2048 });
  const email = 'sitetrawl@project.example.com';
  const defaults = { properties: [], sitemaps: [], inspections: {}, inspectionsLeft: 2000, impressions: {} };
  const engine = await serve({ ...defaults, ...given, email, tokens: new Set() }, googleCallName, answerGoogle);
  const folder = mkdtempSync(join(tmpdir(), 'sitetrawl-google-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const pem = keyPair.privateKey.export({ type: 'pkcs8', format: 'pem' });
  engine.account = {
    type: 'service_account',
    client_email: email,
    private_key: pem,
    token_uri: `${engine.origin}/token`,
  };
  engine.keyFile = join(folder, 'key.json');
  writeFileSync(engine.keyFile, JSON.stringify(engine.account));
  engine.env = { GOOGLE_APPLICATION_CREDENTIALS: engine.keyFile, SITETRAWL_GOOGLE_ENDPOINT: engine.origin };
  return engine;
}
