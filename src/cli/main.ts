#!/usr/bin/env node
import { asSitetrawlError, exitCodeOf } from '../model/exit-codes.ts';
import { parseCommandLine } from './parser.ts';
import { printError, printJson } from './terminal.ts';

const argv = process.argv.slice(2);

function fail(thrown: unknown): number {
  const error = asSitetrawlError(thrown);
  if (argv.includes('--json'))
    printJson({ exitCode: exitCodeOf(error), error: { code: error.code, message: error.message } });
  printError(error.message);
  return exitCodeOf(error);
}

async function main(): Promise<number> {
  const parsed = parseCommandLine(argv);
  if (typeof parsed === 'number') return parsed;
  const { invoke } = await import('./invoke.ts');
  return invoke(parsed);
}

// A reader that has gone, such as `head`, must not fail the run.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
process.on('uncaughtException', (error) => process.exit(fail(error)));
process.exitCode = await main().catch(fail);
