// Scratch folders and servers that last for one scenario.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const undo = [];

export const pathOf = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
export const SITETRAWL = [process.execPath, pathOf('../dist/bin/main.js')];
export const ENV = { PATH: `${process.env.PATH}:/usr/sbin`, HOME: process.env.HOME };

export function scratch(parent = tmpdir()) {
  const folder = mkdtempSync(join(parent, 'sitetrawl-bench-'));
  undo.push(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function background([program, ...args]) {
  const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'inherit'], env: ENV });
  undo.push(() => child.kill());
  return child;
}

const isOpen = (port) =>
  new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1').on('error', () => resolve(false));
    socket.on('connect', () => resolve(socket.destroy()));
  });

// The network is the benchmark's own, so every port is free.
let lastPort = 8000;

/** Starts the command that `commandFor` gives for a port, and gives the port once it listens. */
export async function serve(commandFor) {
  const port = ++lastPort;
  const child = background(commandFor(port));
  while (!(await isOpen(port))) {
    if (child.exitCode !== null) throw new Error(`${child.spawnfile} did not start`);
    await sleep(20);
  }
  return port;
}

export function cleanUp() {
  for (const step of undo.splice(0).reverse()) step();
}
