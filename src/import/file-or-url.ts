// An argument that names a file, standard input or a URL.
import { createReadStream, existsSync } from 'node:fs';
import { addAbortSignal, type Readable } from 'node:stream';
import type { Context } from '../model/context.ts';
import { describeFileError, usageError } from '../model/errors.ts';
import { hideCredentials, parseSeed } from '../url/seed.ts';

export interface InputContext extends Context {
  /** What `-` stands for. */
  openStdin(): Readable;
}

const HOST = /^(?:localhost|[\w-]+(?:\.[\w-]+)+|[\w-]+(?=:)|\[[\da-f:]+\])(?::\d+)?$/i;
const FILE_NAME = /^(?:sitemap|robots)[^.]*\.\w+$|\.(?:xml|txt|gz|rss|atom|csv|html?|json|zip|bak|old)$/i;

/** The URL that `source` stands for, if any. Without a scheme, it must start with a host that is not also a file's name. */
export function urlNamedBy(source: string): URL | undefined {
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(source)) return parseSeed(source);
  const [first = ''] = source.split('/');
  return HOST.test(first) && !FILE_NAME.test(first) && !existsSync(first) ? parseSeed(source) : undefined;
}

export const nameOfInput = (path: string): string => (path === '-' ? 'standard input' : path);

export async function* readInput(path: string, { openStdin, signal }: InputContext): AsyncGenerator<Uint8Array> {
  try {
    const stream = path === '-' ? openStdin() : createReadStream(path);
    yield* signal ? addAbortSignal(signal, stream) : stream;
  } catch (error) {
    const name = hideCredentials(nameOfInput(path));
    throw usageError(
      `Cannot read ${name}: ${describeFileError(error)}. Give a file's path, or a URL with its https://.`,
    );
  }
}
