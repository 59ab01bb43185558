// `npm run bench -- [SCENARIO...] [--peers] [--runs N]`. docs/performance.md describes the method.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { cleanUp } from './lib/processes.mjs';
import { installPeers } from './peers/install.mjs';

const SCENARIOS = readdirSync(new URL('scenarios', import.meta.url)).map((file) => basename(file, '.mjs'));
const DEFAULT_SCENARIOS = SCENARIOS.filter((name) => name !== 'five-million');

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { peers: { type: 'boolean' }, runs: { type: 'string', default: '3' }, isolated: { type: 'boolean' } },
});
const unknown = positionals.find((name) => !SCENARIOS.includes(name));
if (unknown) {
  console.error(`There is no scenario "${unknown}". Choose from ${SCENARIOS.join(', ')}.`);
  process.exit(2);
}

if (!values.isolated) {
  if (values.peers) installPeers();
  // Real pages link outward, so everything runs in a network that has nothing but loopback.
  const inside = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...process.argv, '--isolated'];
  const { status, error } = spawnSync('unshare', [process.getuid() === 0 ? '-n' : '-rn', ...inside], {
    stdio: 'inherit',
  });
  if (error) console.error('The benchmark needs Linux, with unshare and ip.');
  process.exit(status ?? 1);
}

console.log(
  `${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}; medians of ${values.runs}`,
);
for (const name of positionals.length > 0 ? positionals : DEFAULT_SCENARIOS) {
  const { default: scenario } = await import(`./scenarios/${name}.mjs`);
  console.log(`\n## ${name}\n`);
  try {
    await scenario({ runs: Number(values.runs), peers: values.peers });
  } finally {
    cleanUp();
  }
}
