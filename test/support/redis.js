// A real Redis on loopback, and worker processes for it, until the test ends.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { freePort, scratchFolder } from './upload-servers.js';
import { createWorkspace, findProgram, until } from './workspace.js';

export const REDIS = findProgram('redis-server', 'valkey-server');

/** It keeps nothing on disk, so `stop` and `start` lose all that it held. */
export async function startRedis({ password } = {}) {
  const port = await freePort();
  const url = `redis://${password ? `:${password}@` : ''}127.0.0.1:${port}`;
  const args = ['--bind', '127.0.0.1', '--port', port, '--save', '', '--dir', scratchFolder()];
  let server;
  onTestFinished(() => server.kill('SIGKILL'));
  const redis = {
    url,
    async start() {
      server = spawn(REDIS, [...args, '--requirepass', password ?? '']);
      let output = '';
      server.stdout.on('data', (text) => (output += text));
      await until(() => output.includes('Ready to accept'));
    },
    async stop() {
      server.kill('SIGKILL');
      await once(server, 'close');
    },
    connect() {
      const client = new Redis(url).on('error', () => {});
      onTestFinished(() => client.disconnect());
      return client;
    },
  };
  await redis.start();
  return redis;
}

/** Resolves once a started command has printed `text`. */
export const untilSaid = (child, text) => until(() => child.output.stderr.includes(text));

export async function startWorker(redis, ...args) {
  const worker = createWorkspace().start('worker', '--queue', redis.url, ...args);
  await Promise.race([
    untilSaid(worker, 'Taking visits'),
    worker.done.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ]);
  return worker;
}
