import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** The bytes in all the files of the state that a run left in `folder`. */
function stateBytesIn(folder) {
  const files = readdirSync(join(folder, 'state'), { recursive: true, withFileTypes: true });
  const sizes = files.filter((file) => file.isFile()).map((file) => statSync(join(file.parentPath, file.name)).size);
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** Makes a contender note, in its `stateBytes`, the size of the state that it left. */
export function withStateSize(contender) {
  const measured = {
    ...contender,
    count(result, folder) {
      measured.stateBytes = stateBytesIn(folder);
      return contender.count(result, folder);
    },
  };
  return measured;
}
