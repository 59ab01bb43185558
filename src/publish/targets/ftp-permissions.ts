// Permissions over FTP, which has no standard for them. Unix servers show them in LIST, and take SITE CHMOD.
import { type Client, type FileInfo, FTPError } from 'basic-ftp';
import { messageOf } from '../../model/errors.ts';
import type { Permissions } from './permissions.ts';

/** Some servers answer this when asked to list a missing file, although a 4xx code means a transient error. */
const FILE_UNAVAILABLE = 450;

/** The library prefers MLSD, which lists only folders and seldom shows a mode. */
async function listFile(client: Client, name: string): Promise<FileInfo[]> {
  const commands = client.availableListCommands;
  client.availableListCommands = ['LIST'];
  try {
    return await client.list(name);
  } catch (error) {
    const isRefused = error instanceof FTPError && (error.code >= 500 || error.code === FILE_UNAVAILABLE);
    if (isRefused || /only supports MLSD, Unix- or DOS-style/.test(messageOf(error))) return [];
    throw error;
  } finally {
    client.availableListCommands = commands;
  }
}

export async function ftpPermissionsOf(client: Client, name: string): Promise<Permissions | undefined> {
  const [file] = await listFile(client, name);
  // A symbolic link shows a mode of its own, which says nothing.
  if (!file?.isFile || !file.permissions) return undefined;
  const { user, group, world } = file.permissions;
  return { mode: user * 0o100 + group * 0o10 + world, owner: file.user ?? '', group: file.group ?? '' };
}

export async function setFtpMode(client: Client, name: string, mode: number): Promise<void> {
  await client.sendIgnoringError(`SITE CHMOD ${mode.toString(8).padStart(3, '0')} ${name}`);
}
