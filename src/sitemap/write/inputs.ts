import { fstatSync, statSync } from 'node:fs';
import { usageError } from '../../model/errors.ts';

/** What a command reads: a path, or a stream that may be a redirected file. */
export type Input = string | object;

/** The same for each name of a file, through links and whatever the letter case. */
function identityOf(input: Input): string | undefined {
  try {
    const { dev, ino } =
      typeof input === 'string'
        ? statSync(input, { bigint: true })
        : fstatSync((input as { fd: number }).fd, { bigint: true });
    return `${dev} ${ino}`;
  } catch {
    return undefined;
  }
}

/** Throws if writing or removing one of `paths` would destroy one of `inputs`. */
export function requireInputsKept(paths: string[], inputs: readonly Input[], flag = '--out'): void {
  const identities = inputs.flatMap((input) => identityOf(input) ?? []);
  const path = identities.length > 0 && paths.find((each) => identities.includes(identityOf(each) ?? ''));
  if (path)
    throw usageError(
      `${path} is an input of this command, and would be replaced. Read from a copy of it, or change ${flag}.`,
    );
}
