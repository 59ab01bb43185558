// What a static host answers for a URL of a built site.
import { lookup as mediaTypeOfFile } from 'mrmime';
import { normaliseEscapes, withoutQuery } from '../../url/normalise.ts';
import { type HostRules, RULE_FILES } from './host-rules.ts';
import type { HostTraits } from './hosts.ts';
import type { AppliedRule } from './redirects-file.ts';
import { languageHomesOf, type SiteFolder } from './site-folder.ts';
import { escapePath, fileAt, formOf, innerPathOf, isIndexFile, pathIn } from './static-routes.ts';

/** The path under which the site knows a file, and what shows that. */
export interface Spelling {
  path: string;
  source: 'canonical' | 'sitemap' | 'links' | 'habit';
}

export type Route =
  /** `isRewritten` when the URL is not one of the file's own. */
  | { kind: 'file'; file: string; isRewritten?: true }
  | { kind: 'redirect'; status: number; location: string }
  | { kind: 'error'; status: number }
  /** Another server, or a function, answers it. */
  | { kind: 'proxy'; line: number };

export interface HostSetup {
  folder: SiteFolder;
  /** The normalised path at which the folder is published, with no trailing slash. */
  mountPath: string;
  traits: HostTraits;
  rules: HostRules;
  /** For each HTML file. */
  spellings: Map<string, Spelling>;
  /** The file that answers for the routes of a single-page app. */
  fallback?: string;
}

const MISSING: Route = { kind: 'error', status: 404 };
/** Hosts send this file, with status 404, for every path that they lack. */
const ERROR_PAGE = /^\/404(?:\/index)?\.html$/;

export class StaticHost {
  readonly #setup: HostSetup;
  readonly #languageHome: string | undefined;

  constructor(setup: HostSetup) {
    this.#setup = setup;
    this.#languageHome = languageHomesOf(setup.folder)[0];
  }

  /** The path to list an HTML file under, from the folder's root. */
  pathOf(file: string): string {
    const { folder, traits, spellings } = this.#setup;
    const own = spellings.get(file)?.path ?? file;
    const form = formOf(own, file);
    if (!isIndexFile(file)) return (traits.dropsExtension && pathIn(folder, file, 'bare')) || own;
    const isForced = traits.dropsExtension || (traits.addsSlash && form === 'bare');
    return (isForced && pathIn(folder, file, 'slash')) || own;
  }

  /** `address` is a URL's escaped path and query. */
  route(origin: string, address: string): Route {
    const { rules, mountPath, fallback, folder } = this.#setup;
    const query = address.slice(withoutQuery(address).length);
    const asked = normaliseEscapes(withoutQuery(address));
    const path = innerPathOf(asked, mountPath);
    if (path === undefined) return MISSING;
    const file = this.#fileAt(path);
    const rule = rules.redirects.find(origin, asked, query, file !== undefined);
    if (rule) return this.#routeByRule(rule, origin, file);
    const redirect = (to: string, status = this.#setup.traits.redirectStatus): Route => ({
      kind: 'redirect',
      status,
      location: origin + mountPath + normaliseEscapes(escapePath(to)) + query,
    });
    if (path === '') return redirect('/');
    if (file !== undefined) {
      if (ERROR_PAGE.test(file)) return MISSING;
      const proper = this.#redirectOf(path, file);
      return proper === undefined ? { kind: 'file', file } : redirect(proper);
    }
    // A site with a folder for each language leaves it to the host to choose one.
    if (path === '/' && this.#languageHome) return redirect(this.pathOf(this.#languageHome), 302);
    const isRoute = (mediaTypeOfFile(path) ?? 'text/html') === 'text/html';
    return fallback && isRoute && folder.files.has(fallback)
      ? { kind: 'file', file: fallback, isRewritten: true }
      : MISSING;
  }

  #fileAt(path: string): string | undefined {
    const { folder, traits } = this.#setup;
    if (traits.dialect && RULE_FILES.includes(path)) return undefined;
    return (
      fileAt(folder, path) ??
      (traits.dropsSlash && path.endsWith('/') ? fileAt(folder, `${path.slice(0, -1)}.html`) : undefined)
    );
  }

  /** Where a request for one of a file's paths is sent, if the file is not served there. */
  #redirectOf(path: string, file: string): string | undefined {
    const { folder, traits, spellings } = this.#setup;
    const proper = this.pathOf(file);
    const spelling = spellings.get(file);
    if (path === proper || !spelling) return undefined;
    if (traits.dropsExtension) return proper;
    const form = formOf(path, file);
    if (!isIndexFile(file) && form === 'slash') return pathIn(folder, file, 'bare');
    if (isIndexFile(file) && form === 'bare') return pathIn(folder, file, 'slash');
    // The other forms are served too, and a canonical or the ranking of URLs then picks one. Without a canonical, a
    // slash that the site drops and a form that its sitemap does not have are taken to redirect, as they should.
    if (traits.addsSlash || spelling.source === 'canonical') return undefined;
    const dropsSlash = form === 'slash' && formOf(proper, file) === 'bare';
    return dropsSlash || (spelling.source === 'sitemap' && path !== '/') ? proper : undefined;
  }

  #routeByRule({ line, status, to }: AppliedRule, origin: string, ownFile: string | undefined): Route {
    if (status >= 400) return { kind: 'error', status };
    if (status !== 200) return { kind: 'redirect', status, location: to.href };
    if (to.origin !== origin || to.pathname.includes('/.netlify/')) return { kind: 'proxy', line };
    const path = innerPathOf(to.pathname, this.#setup.mountPath);
    const file = path === undefined ? undefined : this.#fileAt(path);
    if (file === undefined) return MISSING;
    return file === ownFile ? { kind: 'file', file } : { kind: 'file', file, isRewritten: true };
  }
}
