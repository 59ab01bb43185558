import { isUtf8 } from 'node:buffer';
import { unzipSync } from 'fflate';
import { SitetrawlError, usageError } from '../../model/errors.ts';

const MAX_UNZIPPED_MB = 32;
const MAX_FILES = 1000;

export const isZip = (bytes: Buffer): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] ?? 0xff) < 8;

/** Many zip programs write UTF-8 names without saying so, and those come to us as Latin-1. */
function readableName(name: string): string {
  const bytes = Buffer.from(name, 'latin1');
  return (bytes.toString('latin1') === name && isUtf8(bytes) ? bytes.toString() : name).replaceAll('\\', '/');
}

/** The files of a zip whose paths match `wanted`, less those that macOS adds. */
export function unzip(bytes: Buffer, label: string, wanted: RegExp): Map<string, Buffer> {
  let files = 0;
  let totalBytes = 0;
  try {
    const unzipped = unzipSync(bytes, {
      // No file is unpacked beyond the size that it declares.
      filter: ({ name, size, originalSize }) => {
        const isWanted = wanted.test(name) && !/(?:^|[/\\])(?:__MACOSX[/\\]|\._)/.test(name);
        if (isWanted) totalBytes += Math.max(size, originalSize);
        if (++files <= MAX_FILES && totalBytes <= MAX_UNZIPPED_MB * 1024 * 1024) return isWanted;
        throw usageError(
          `${label} unpacks to more than ${MAX_UNZIPPED_MB} MB or ${MAX_FILES} files. Pass the one table that you need, as CSV.`,
        );
      },
    });
    return new Map(Object.entries(unzipped).map(([name, data]) => [readableName(name), Buffer.from(data)]));
  } catch (error) {
    if (error instanceof SitetrawlError) throw error;
    throw usageError(`${label} is damaged, cut short or locked with a password. Download or save it again.`);
  }
}
