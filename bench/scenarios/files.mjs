import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compare, sitetrawl, target, timed } from '../lib/measure.mjs';
import { scratch } from '../lib/processes.mjs';

const entriesChecked = ({ stdout }) =>
  JSON.parse(stdout).files.reduce((sum, { index, entries }) => sum + (index ? entries : 0), 0);

export default async function files({ runs }) {
  const contenders = [];
  for (const count of [100_000, 1_000_000]) {
    const folder = scratch();
    const urls = Array.from(
      { length: count },
      (_, i) => `https://www.example.com/section-${i % 100}/article-${(i * 7919) % count}`,
    );
    writeFileSync(join(folder, 'urls.txt'), urls.join('\n'));
    const build = sitetrawl(`build of ${count}`, ['build', join(folder, 'urls.txt')]);
    await timed(build.command, folder);
    contenders.push(build, {
      ...sitetrawl(`validate of ${count}`, ['validate', join(folder, 'out/sitemap.xml')]),
      count: entriesChecked,
    });
  }
  const [smallBuild, smallValidate, build, validate] = await compare(contenders, runs);
  target('Peak MB', Math.max(build.megabytes, validate.megabytes), 'at most', 300);
  target(
    'Times the time of a tenth',
    Math.max(build.wall / smallBuild.wall, validate.wall / smallValidate.wall),
    'at most',
    12,
  );
}
