import { createServer } from 'node:https';
import { onTestFinished } from 'vitest';
import { HttpClient } from '../../src/fetch/http-client.ts';
import { serveSite } from '../support/site.js';

/** Gives a function that gets a path of `origin`, through one client that lasts for the test. */
export function clientFor(origin, settings) {
  const client = new HttpClient(origin, { timeoutMs: 20_000, siteHeaders: {}, ...settings });
  onTestFinished(() => client.close());
  return (path = '/', maxBytes = 2 ** 20) => client.get(origin + path, () => ({ maxBytes }));
}

export const serveSecureSite = (routes, { key, cert }) =>
  serveSite(routes, (handler) => createServer({ key, cert }, handler), 'https');
