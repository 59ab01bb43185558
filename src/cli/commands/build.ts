import { type BuildResult, runBuild } from '../../commands/build.ts';
import { counted, formatCount, joinWords } from '../../model/text.ts';
import { LIST_OPTIONS } from '../../settings/file-commands.ts';
import { PUBLISH_COMMAND_OPTIONS, RUN_OPTIONS } from '../../settings/options.ts';
import { FILE_OPTIONS } from '../../settings/output-options.ts';
import { isGiven } from '../../settings/resolve.ts';
import type { Invocation } from '../command.ts';
import { deliveryLines, reportFailures } from '../deliveries.ts';
import { valuesFor } from '../settings.ts';
import { fileLines, nextStep } from '../summary.ts';
import { type Line, line, print, printJson } from '../terminal.ts';

function skippedLines({ redirected, broken, notIndexable, notPages }: BuildResult['skipped']): string[] {
  const total = redirected + broken + notIndexable + notPages;
  if (total === 0) return [];
  const counts = Object.entries({ redirected, broken, 'not indexable': notIndexable, 'not HTML or PDF': notPages })
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => `${formatCount(count)} ${kind}`);
  return [`Skipped ${counted(total, 'row')} for what the file says: ${joinWords(counts, 'and')}`];
}

function summary({ site, listed, files, repeats, skipped, notes }: BuildResult): Line[] {
  const merged = repeats > 0 ? [`Merged ${counted(repeats, 'repeat')}; the first values of each URL stand`] : [];
  const remarks = [...skippedLines(skipped), ...merged, ...notes];
  return [
    line(['bold', `Listed ${counted(listed, 'URL')}`], ` of ${site}`),
    ...fileLines(files),
    ...(remarks.length > 0 ? ['', ...remarks] : []),
    '',
  ];
}

export async function run({ args: [file = '-'], layers, context, quiet, json }: Invocation): Promise<number> {
  const settings = valuesFor({ ...FILE_OPTIONS, ...LIST_OPTIONS, force: RUN_OPTIONS.force }, layers);
  if (file === '-' && process.stdin.isTTY) context.onNotice?.('Type one URL on each line, then Ctrl-D.');
  const publishSettings = { ...valuesFor(PUBLISH_COMMAND_OPTIONS, layers), isOutNamed: isGiven('out', layers) };
  const built = await runBuild(file === '-' ? process.stdin : file, settings, publishSettings, context);
  const { publishing } = built;
  if (json) printJson(built);
  else if (!quiet)
    print([...summary(built), ...(publishing ? deliveryLines(publishing) : [nextStep(built.sitemapUrl, settings)])]);
  return reportFailures(publishing);
}
