// undici's dispatchers, each from its own file: the whole package takes three times as long to load.
// These paths are private, so package.json pins undici to one version. Check them when you raise it.
import { createRequire } from 'node:module';
import type * as undici from 'undici';

const require = createRequire(import.meta.url);

export const Agent: typeof undici.Agent = require('undici/lib/dispatcher/agent.js');
export const Client: typeof undici.Client = require('undici/lib/dispatcher/client.js');
export const Pool: typeof undici.Pool = require('undici/lib/dispatcher/pool.js');

export const loadProxyAgent = (): typeof undici.EnvHttpProxyAgent => require('undici').EnvHttpProxyAgent;
