// A site of any size, made as it is asked for. Each page has 20 links: ten down a tree, and ten across the site.
// Settings: port, pages, delayMs, tls ({ key, cert } files, which also turns gzip on), shell (drawn by a script),
// and failShare (a seeded share of replies fail, once /start-failing has been asked for).
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { gzipSync } from 'node:zlib';
import { seededRandom } from './random.mjs';

const { port, pages, delayMs, tls, shell, failShare = 0 } = JSON.parse(process.argv[2]);
const WORDS = 'A paragraph of ordinary length, so that the page has some text to read. '.repeat(20);
const SHELL = '<!doctype html><title>App</title><div id="app"></div><script src="/app.js"></script>';
const APP = "fetch('/data' + location.pathname).then((r) => r.text()).then((html) => { app.innerHTML = html; });";

const pathOf = (number) => (number === 0 ? '/' : `/section-${number % 100}/article-${number}`);

function content(number) {
  let links = '';
  for (let i = 1; i <= 10; i++) {
    links += `<a href="${pathOf((number * 10 + i) % pages)}">Next</a> <a href="${pathOf((number * 7919 + i * 104_729) % pages)}">Related</a>\n`;
  }
  return `<main><h1>Article ${number}</h1><p>${WORDS}</p>${links}</main>`;
}

const random = seededRandom();
const FAULTS = [
  (response) => response.socket.resetAndDestroy(),
  (response) => response.writeHead([500, 502, 503][Math.floor(random() * 3)]).end(),
  (response) => response.writeHead(429).end(),
  function stall() {},
  (response) =>
    response
      .writeHead(200, { 'content-type': 'text/html', 'content-length': 9000 })
      .write('<html>', () => response.destroy()),
];
let isFailing = false;

function answer({ url }, response) {
  isFailing ||= url === '/start-failing';
  const number = Number(/^(?:\/data)?\/(?:section-\d+\/article-(\d+))?$/.exec(url)?.map((part) => part ?? 0)[1]);
  if (url === '/app.js') return response.writeHead(200, { 'content-type': 'text/javascript' }).end(APP);
  if (!(number < pages)) return response.writeHead(404).end();
  // The seed is spared, since a run that cannot get it stops before it has tried anything else.
  if (isFailing && number > 0 && random() < failShare) return FAULTS[Math.floor(random() * FAULTS.length)](response);
  let body = `<!doctype html><html lang="en"><head><title>Article ${number}</title></head><body>${content(number)}</body></html>`;
  if (shell) body = url.startsWith('/data') ? content(number) : SHELL;
  if (tls) body = gzipSync(body);
  const headers = {
    'content-type': 'text/html; charset=utf-8',
    'content-length': body.length,
    'last-modified': 'Tue, 05 Mar 2024 06:30:00 GMT',
  };
  if (tls) headers['content-encoding'] = 'gzip';
  const send = () => response.writeHead(200, headers).end(body);
  return delayMs ? setTimeout(send, delayMs) : send();
}

const server = tls
  ? https.createServer({ key: readFileSync(tls.key), cert: readFileSync(tls.cert) }, answer)
  : http.createServer(answer);
server.listen(port, '127.0.0.1');
