// How the hosts that `--static-host` names differ from one another, by their own docs.

export interface HostTraits {
  /** `/a/` alone serves `a/index.html`, and `/a` redirects to it. */
  addsSlash?: true;
  /** `/a.html` redirects to `/a`, and `/a/index.html` to `/a/`. */
  dropsExtension?: true;
  /** `/a/` redirects to `/a` when the file is `a.html`. */
  dropsSlash?: true;
  /** The status of those redirects. */
  redirectStatus: number;
  /** Whose reading of `_redirects` and `_headers` applies. Absent when the host reads neither, and has no fallback. */
  dialect?: Dialect;
}

export type Dialect = 'netlify' | 'cloudflare';

const HOSTS = {
  cloudflare: { addsSlash: true, dropsExtension: true, dropsSlash: true, redirectStatus: 308, dialect: 'cloudflare' },
  github: { addsSlash: true, redirectStatus: 301 },
  netlify: { addsSlash: true, dropsSlash: true, redirectStatus: 301, dialect: 'netlify' },
} satisfies Record<string, HostTraits>;

/** Netlify's reading is the original, and takes every line that Cloudflare's does. */
const ANY_HOST: HostTraits = { redirectStatus: 301, dialect: 'netlify' };

export type HostName = keyof typeof HOSTS;

export const traitsOf = (name: HostName | undefined): HostTraits => (name ? HOSTS[name] : ANY_HOST);
