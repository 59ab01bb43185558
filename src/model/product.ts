import { createRequire } from 'node:module';

/** Our name in robots.txt and in robots meta tags. */
export const TOKEN = 'sitetrawl';

export const VERSION: string = createRequire(import.meta.url)('../../package.json').version;
