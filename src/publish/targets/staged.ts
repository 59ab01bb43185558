// Replaces files on a server that can rename, so that no reader ever gets half of one.
import { failure } from '../../model/errors.ts';
import { TransientError } from './errors.ts';
import { copyPermissions, type PermissionAccess } from './permissions.ts';
import type { LocalFile, UploadTarget } from './target.ts';

/** What FTP and SFTP both offer. */
export interface RemoteFolder extends Omit<UploadTarget, 'replace'>, PermissionAccess {
  /** Makes the folder if need be. Messages call the file by its `finalName`. */
  write(name: string, bytes: Buffer, finalName: string): Promise<void>;
  rename(from: string, to: string): Promise<void>;
}

// Fixed, so that an interrupted run's leftovers are found again. No leading dot, which some FTP servers forbid.
const newName = (name: string): string => `${name}.sitetrawl-new`;
const oldName = (name: string): string => `${name}.sitetrawl-old`;

const ignore = (): void => {};

export function stagedTarget(folder: RemoteFolder, targetName: string): UploadTarget {
  /** First puts back a file that an interrupted run had moved aside, so that it does not count as missing. */
  async function sizeOf(name: string): Promise<number | undefined> {
    const size = await folder.sizeOf(name);
    if (size !== undefined) return size;
    const oldSize = await folder.sizeOf(oldName(name));
    if (oldSize !== undefined) await folder.rename(oldName(name), name);
    return oldSize;
  }

  async function send({ name, read }: LocalFile): Promise<void> {
    const bytes = read();
    await folder.write(newName(name), bytes, name);
    // An FTP server takes a dropped data connection for the end of the file, so the size is checked.
    if ((await folder.sizeOf(newName(name))) !== bytes.length) {
      throw new TransientError(
        `${name} did not arrive whole at ${targetName}. Check the space left there, and try again.`,
      );
    }
    const loss = await copyPermissions(folder, newName(name), name);
    if (loss) {
      throw failure(
        `The old files at ${targetName} were left in place, since the web server might not be able to read the new ${name}: it got the permissions ${loss.fresh.mode.toString(8)} where the old one has ${loss.old.mode.toString(8)}, and the server will not change them. Allow this user to change modes, or set its umask to 022 (local_umask in vsftpd).`,
      );
    }
  }

  async function moveIn(name: string): Promise<void> {
    try {
      await folder.rename(newName(name), name);
    } catch (error) {
      if (error instanceof TransientError || (await folder.sizeOf(name)) === undefined) throw error;
      await swap(name);
    }
    await folder.remove(oldName(name)).catch(ignore);
  }

  /** For servers that will not rename over a file. */
  async function swap(name: string): Promise<void> {
    await folder.remove(oldName(name));
    await folder.rename(name, oldName(name));
    try {
      await folder.rename(newName(name), name);
    } catch (error) {
      await folder.rename(oldName(name), name).catch(ignore);
      throw error;
    }
  }

  return {
    sizeOf,
    async read(name) {
      await sizeOf(name);
      return folder.read(name);
    },
    async replace(files) {
      try {
        for (const file of files) await send(file);
        for (const { name } of files) await moveIn(name);
      } catch (error) {
        if (error instanceof TransientError) throw error;
        for (const { name } of files) await folder.remove(newName(name)).catch(ignore);
        throw error;
      }
    },
    async remove(name) {
      for (const each of [newName(name), oldName(name), name]) await folder.remove(each);
    },
  };
}

export function* chunksOf(bytes: Buffer, chunkBytes: number): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += chunkBytes) yield bytes.subarray(start, start + chunkBytes);
}
