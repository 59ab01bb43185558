import { compare, target } from '../lib/measure.mjs';
import { SITETRAWL } from '../lib/processes.mjs';

export default async function startup({ runs }) {
  const contenders = [
    { name: 'node -e 0', command: [process.execPath, '-e', '0'] },
    { name: 'sitetrawl --help', command: [...SITETRAWL, '--help'] },
  ];
  const [node, help] = await compare(contenders, runs * 7);
  target("--help, in times Node's own start", help.wall / node.wall, 'at most', 3);
}
