// Whole-process wall time, CPU and peak memory, by GNU time.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ENV, SITETRAWL, scratch } from './processes.mjs';

export async function timed(command, cwd) {
  const report = join(cwd, '.time');
  const startedMs = performance.now();
  const child = spawn('/usr/bin/time', ['-o', report, '-f', '%U %S %M', ...command], {
    cwd,
    env: ENV,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const wall = (performance.now() - startedMs) / 1000;
  const [user, system, kib] = readFileSync(report, 'utf8').trim().split('\n').at(-1).split(' ').map(Number);
  return { wall, cpu: user + system, megabytes: (kib * 1024) / 1e6, status, stdout, stderr };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Runs the contenders in turn, `runs` times over, and prints the medians. Each is
 * `{ name, command, count(result, folder), before?, parent? }`, and gets a new folder under `parent`.
 */
export async function compare(contenders, runs) {
  const samples = contenders.map(() => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, { command, count, before, parent }] of contenders.entries()) {
      const folder = scratch(parent);
      if (before) await timed(before, folder);
      const result = await timed(command, folder);
      samples[index].push({ ...result, count: count?.(result, folder) });
      rmSync(folder, { recursive: true });
    }
  }
  console.log('| Program | Wall s | Range | CPU s | Peak MB | Pages |\n|---|---|---|---|---|---|');
  return contenders.map(({ name }, index) => {
    const all = (key) => samples[index].map((sample) => sample[key]);
    const [wall, cpu, megabytes, count] = ['wall', 'cpu', 'megabytes', 'count'].map((key) => median(all(key)));
    const digits = wall < 0.2 ? 3 : 2;
    const range = [Math.min(...all('wall')), Math.max(...all('wall'))]
      .map((seconds) => seconds.toFixed(digits))
      .join('-');
    console.log(
      `| ${name} | ${wall.toFixed(digits)} | ${range} | ${cpu.toFixed(2)} | ${megabytes.toFixed(0)} | ${count ?? ''} |`,
    );
    return { wall, cpu, megabytes, count };
  });
}

/** A contender that runs sitetrawl with its state on, and counts the URLs listed. */
export function sitetrawl(name, args) {
  return {
    name,
    command: [...SITETRAWL, ...args, '--json', ...(args[0] === 'validate' ? [] : ['--out', 'out', '--state', 'state'])],
    count({ status, stdout, stderr }) {
      if (status !== 0) throw new Error(`${name} exited ${status}: ${stderr}`);
      return JSON.parse(stdout).listed;
    },
  };
}

export function target(what, value, relation, limit) {
  const holds = relation === 'at most' ? value <= limit : value >= limit;
  console.log(`\n${what}: ${Number(value.toPrecision(3))} (target: ${relation} ${limit}) ${holds ? 'met' : 'MISSED'}`);
}
