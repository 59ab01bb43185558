import { EXIT } from '../../model/exit-codes.ts';
import { counted } from '../../model/text.ts';
import { type BuildResult, type BuildSettings, runBuild } from '../../run/build.ts';
import { LIST_OPTIONS } from '../../settings/file-commands.ts';
import { FILE_OPTIONS } from '../../settings/options.ts';
import type { Invocation } from '../command.ts';
import { valuesFor } from '../settings.ts';
import { fileLines, nextStep } from '../summary.ts';
import { type Line, line, print, printJson } from '../terminal.ts';

function summary({ site, listed, files, repeats, notes, sitemapUrl }: BuildResult, settings: BuildSettings): Line[] {
  const merged = repeats > 0 ? [`Merged ${counted(repeats, 'repeat')}; the first values of each URL stand`] : [];
  const remarks = [...merged, ...notes];
  return [
    line(['bold', `Listed ${counted(listed, 'URL')}`], ` of ${site}`),
    ...fileLines(files),
    ...(remarks.length > 0 ? ['', ...remarks] : []),
    '',
    nextStep(sitemapUrl, settings),
  ];
}

export async function run({ args: [file = '-'], layers, context, quiet, json }: Invocation): Promise<number> {
  const settings = valuesFor({ ...FILE_OPTIONS, ...LIST_OPTIONS }, layers);
  if (file === '-' && process.stdin.isTTY) context.onNotice?.('Type one URL on each line, then Ctrl-D.');
  const result = await runBuild(file === '-' ? process.stdin : file, settings, context);
  if (json) printJson(result);
  else if (!quiet) print(summary(result, settings));
  return EXIT.done;
}
