// A file that replaces another is a new file, with the login's own group and umask. This keeps it readable for the
// web server, which is usually another user.

export interface Permissions {
  mode: number;
  /** Names or numbers, as the protocol gives them. */
  owner: string;
  group: string;
}

/** A server may refuse to show or change permissions, and that is no error. */
export interface PermissionAccess {
  /** Undefined when there is no such file, or the server does not tell. */
  permissionsOf(name: string): Promise<Permissions | undefined>;
  setMode(name: string, mode: number): Promise<void>;
  /** Gives the file the owner and group of `like`, or at least the group. FTP has no such command. */
  setOwnership?(name: string, like: Permissions): Promise<void>;
}

export const NEW_FILE_MODE = 0o644;
export const NEW_FOLDER_MODE = 0o755;

const OWNER_READS = 0o400;
const GROUP_READS = 0o040;
const OTHERS_READ = 0o004;

/** No web server reads files as this user. */
const isRoot = (owner: string): boolean => owner === '0' || owner === 'root';

/** Whether everyone who may read `old` may read `fresh` too. */
function keepsReaders(old: Permissions, fresh: Permissions): boolean {
  const keeps = (bit: number): boolean => !(old.mode & bit) || (fresh.mode & bit) !== 0;
  if (fresh.mode & OTHERS_READ) return true;
  if (old.owner !== fresh.owner && !isRoot(old.owner)) return false;
  if (old.group !== fresh.group && old.mode & GROUP_READS) return false;
  return keeps(OWNER_READS) && keeps(GROUP_READS) && keeps(OTHERS_READ);
}

/**
 * Gives the file `name` the permissions of `oldName`, which it is to replace. If the owner or group cannot be kept,
 * everyone may read it instead, as they can on the web. Gives both files' permissions when it still has fewer readers.
 */
export async function copyPermissions(
  folder: PermissionAccess,
  name: string,
  oldName: string,
): Promise<{ old: Permissions; fresh: Permissions } | undefined> {
  const old = await folder.permissionsOf(oldName);
  if (old) await folder.setOwnership?.(name, old);
  const uploaded = old && (await folder.permissionsOf(name));
  if (!old || !uploaded) {
    await folder.setMode(name, old?.mode ?? NEW_FILE_MODE);
    return undefined;
  }
  const mode = keepsReaders(old, { ...uploaded, mode: old.mode }) ? old.mode : old.mode | GROUP_READS | OTHERS_READ;
  if (uploaded.mode === mode) return undefined;
  await folder.setMode(name, mode);
  const fresh = await folder.permissionsOf(name);
  return fresh && !keepsReaders(old, fresh) ? { old, fresh } : undefined;
}
