import { codeOf, usageError } from './errors.ts';

/** Loads a package that a plain install leaves out. `packages` is what to install, and `purpose` what needs it. */
export async function loadOptional<Module>(
  load: () => Promise<Module>,
  packages: string,
  purpose: string,
): Promise<Module> {
  try {
    return await load();
  } catch (error) {
    if (!codeOf(error).endsWith('MODULE_NOT_FOUND')) throw error;
    throw usageError(
      `${purpose} needs more than a plain install. Run "npm install ${packages}" beside sitetrawl, with -g if that is global.`,
    );
  }
}
