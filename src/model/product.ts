import { createRequire } from 'node:module';

/** Our name in robots.txt and in robots meta tags. */
export const ROBOTS_TOKEN = 'sitetrawl';

/** This file is two folders down in the source, in the compiled library and in the bundled command alike. */
export const PACKAGE_ROOT = new URL('../../', import.meta.url);

export const VERSION: string = createRequire(PACKAGE_ROOT)('./package.json').version;
