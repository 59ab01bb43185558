import { type CheckedFile, runValidate, type Validation } from '../../commands/validate.ts';
import { EXIT } from '../../model/exit-codes.ts';
import { counted } from '../../model/text.ts';
import { REQUEST_OPTIONS } from '../../settings/options.ts';
import { FILE_OPTIONS } from '../../settings/output-options.ts';
import type { Invocation } from '../command.ts';
import { problemLines } from '../problems.ts';
import { valuesFor } from '../settings.ts';
import { type Line, line, print, printJson } from '../terminal.ts';

const OPTIONS = { ...REQUEST_OPTIONS, sitemapBase: FILE_OPTIONS.sitemapBase };
const FORMATS = {
  urlset: 'XML sitemap',
  sitemapindex: 'index',
  rss: 'RSS feed',
  atom: 'Atom feed',
  text: 'text sitemap',
};

function describeFile({ file, format, entries, readWhole, problems }: CheckedFile): Line[] {
  const size = counted(entries, format === 'sitemapindex' ? 'sitemap' : 'URL');
  const facts = format ? `${FORMATS[format]}, ${size}${readWhole ? '' : ', and more may be unread'}` : 'not a sitemap';
  return [line(['bold', file], `: ${facts}`), ...problemLines(problems)];
}

function verdictOf({ valid, errors, warnings, files }: Validation): Line {
  const isPartial = files.some(({ problems }) =>
    problems.some(({ code }) => /^part-(?:unchecked|not-read)$/.test(code)),
  );
  const verdict = !valid ? 'Not valid' : isPartial ? 'Valid as far as checked' : 'Valid';
  const counts = `${counted(errors, 'error')} and ${counted(warnings, 'warning')} in ${counted(files.length, 'file')}`;
  return line([valid ? 'green' : 'red', verdict], `: ${counts}.`);
}

export async function run({ args: [source = ''], layers, context, json, quiet }: Invocation): Promise<number> {
  const validation = await runValidate(source, valuesFor(OPTIONS, layers), {
    ...context,
    openStdin: () => process.stdin,
  });
  const { files, valid } = validation;
  if (json) printJson(validation);
  else if (quiet) print(files.filter(({ problems }) => problems.length > 0).flatMap(describeFile));
  else print([...files.flatMap(describeFile), '', verdictOf(validation)]);
  return valid ? EXIT.done : EXIT.findings;
}
