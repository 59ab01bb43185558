// How writers in one folder keep out of each other's way. Each has a token, which is in the names of its
// temporary files, and holds the operating system's lock on one of them. So the files of a killed writer can
// be told from those of a slow one, even across containers.
import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SitetrawlError } from '../../model/errors.ts';
import { HOUR_MS, SECOND_MS } from '../../model/limits.ts';
import { tryLock } from '../../store/lock.ts';

const SUFFIX = '.sitetrawl-tmp';
const TOKEN_IN_NAME = /\.([\da-f]{16})\.sitetrawl-tmp$/;
const LOCK = 'writer-lock';
/** The writer that has this file is renaming its files into place, or is about to. */
const TURN = 'writer-turn';
const MAX_WAIT_MS = 20 * SECOND_MS;
const MAX_PAUSE_MS = 200;

const temporaryName = (name: string, token: string): string => `.${name}.${token}${SUFFIX}`;

const tokenOf = (name: string): string | undefined => TOKEN_IN_NAME.exec(name)?.[1];

/** A temporary file that cannot be removed does no harm, and the next writer tries again. */
function removeIfPossible(path: string): void {
  try {
    rmSync(path, { force: true });
  } catch {
    // It is another user's, or Windows has it open.
  }
}

function temporaryNames(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => name.startsWith('.') && name.endsWith(SUFFIX));
  } catch {
    // A folder may be open for writing and not for listing.
    return [];
  }
}

function removeFilesOf(token: string, folder: string, unlock: () => void): void {
  const lockFile = join(folder, temporaryName(LOCK, token));
  for (const name of temporaryNames(folder)) {
    if (tokenOf(name) === token) removeIfPossible(join(folder, name));
  }
  unlock();
  // Windows cannot remove the file until it is unlocked.
  removeIfPossible(lockFile);
}

/** Removes the files of the writer `token` if it has ended, and says whether it has. */
function removeIfEnded(token: string, folder: string): boolean {
  const lockFile = join(folder, temporaryName(LOCK, token));
  let unlock: (() => void) | undefined;
  try {
    unlock = tryLock(lockFile);
  } catch {
    // Some network disks have no locks. There a writer counts as ended once its lock file is old.
    const startedMs = statSync(lockFile, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - startedMs > HOUR_MS) unlock = () => {};
  }
  if (unlock) removeFilesOf(token, folder, unlock);
  return unlock !== undefined;
}

/** One writer's lock and temporary files in a folder. Taking it removes the files that killed writers left there. */
export class WriterLock {
  readonly #folder: string;
  #token = '';
  #unlock: (() => void) | undefined;

  constructor(folder: string) {
    this.#folder = folder;
    for (const token of new Set(temporaryNames(folder).map(tokenOf))) {
      if (token) removeIfEnded(token, folder);
    }
    while (!this.#unlock) this.#unlock = this.#lockWithNewToken();
  }

  /** Gives undefined when another writer took the file for a leftover, in the instant before it was locked. */
  #lockWithNewToken(): (() => void) | undefined {
    this.#token = randomBytes(8).toString('hex');
    const lockFile = this.temporaryPath(LOCK);
    writeFileSync(lockFile, '', { flag: 'wx' });
    try {
      const unlock = tryLock(lockFile);
      if (existsSync(lockFile)) return unlock;
      unlock?.();
      return undefined;
    } catch {
      // A disk with no locks can still be written to.
      return () => {};
    }
  }

  /** A path in the folder that no other writer uses or removes. */
  temporaryPath(name: string): string {
    return join(this.#folder, temporaryName(name, this.#token));
  }

  #isAnothersTurn(): boolean {
    return temporaryNames(this.#folder).some((name) => {
      const token = tokenOf(name);
      const isAnothers = token !== undefined && token !== this.#token && name === temporaryName(TURN, token);
      return isAnothers && !removeIfEnded(token, this.#folder);
    });
  }

  /**
   * Runs `work` while no other writer in the folder runs its own. A writer first says that it wants its turn and
   * then looks for others, so that of two who ask at once, at least one sees the other and steps back.
   */
  async inTurn<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const turnFile = this.temporaryPath(TURN);
    const deadlineMs = Date.now() + MAX_WAIT_MS;
    for (;;) {
      writeFileSync(turnFile, '');
      try {
        if (!this.#isAnothersTurn()) return await work();
      } finally {
        removeIfPossible(turnFile);
      }
      if (Date.now() > deadlineMs) {
        throw new SitetrawlError(
          'locked',
          `Another run is replacing the files in ${resolve(this.#folder)}. Wait for it to end, or stop it.`,
        );
      }
      await sleep(Math.random() * MAX_PAUSE_MS, undefined, { signal });
    }
  }

  /** Removes this writer's temporary files. */
  release(): void {
    if (this.#unlock) removeFilesOf(this.#token, this.#folder, this.#unlock);
    this.#unlock = undefined;
  }
}

export async function withWriterLock<Result>(
  folder: string,
  work: (lock: WriterLock) => Promise<Result>,
): Promise<Result> {
  const lock = new WriterLock(folder);
  try {
    return await work(lock);
  } finally {
    lock.release();
  }
}
