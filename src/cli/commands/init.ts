import { writeFileSync } from 'node:fs';
import { codeOf, describeFileError, failure, usageError } from '../../model/errors.ts';
import { EXIT } from '../../model/exit-codes.ts';
import { configTemplate } from '../../settings/config-template.ts';
import { CONFIG_OPTIONS } from '../../settings/options.ts';
import { normaliseUrl } from '../../url/normalise.ts';
import { parseSeed } from '../../url/seed.ts';
import type { Invocation } from '../command.ts';
import { valuesFor } from '../settings.ts';
import { print, printJson } from '../terminal.ts';

export async function run({ args: [typed], layers, quiet, json }: Invocation): Promise<number> {
  const { config: file = 'sitetrawl.yaml' } = valuesFor(CONFIG_OPTIONS, layers);
  const yaml = configTemplate(typed === undefined ? undefined : normaliseUrl(parseSeed(typed)));
  const text = /\.json$/i.test(file) ? `${JSON.stringify((await import('yaml')).parse(yaml), null, 2)}\n` : yaml;
  try {
    writeFileSync(file, text, { flag: 'wx' });
  } catch (error) {
    if (codeOf(error) === 'EEXIST')
      throw usageError(`${file} exists already, and was left as it is. Edit it, or name another with --config FILE.`);
    throw failure(`Cannot write ${file}: ${describeFileError(error)}. Name another with --config FILE.`, error);
  }
  if (json) printJson({ files: [file] });
  else if (!quiet)
    print([`Wrote ${file}`, `Next: check its url and out, then try: sitetrawl run --config ${file} --dry-run`]);
  return EXIT.done;
}
