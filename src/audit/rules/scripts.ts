// What keeps Googlebot from running a page's scripts as a browser does.

import { MIB } from '../../model/limits.ts';
import { counted, shorten } from '../../model/text.ts';
import { withoutQuery } from '../../url/normalise.ts';
import { type Ban, robotsBan } from '../../verdict/engines.ts';
import type { AuditRule, PageView } from '../rule.ts';

const MAX_TRACKED = 20_000;

/** A page whose scripts fail often ends as an error page or as a copy of the others, so those count too. */
const mayBeMeantForSearch = ({ verdict }: PageView): boolean =>
  !verdict || verdict.reason === 'not-found' || verdict.reason === 'duplicate';

const scriptTooLarge: AuditRule = {
  id: 'script-too-large',
  severity: 'warning',
  title: 'Scripts too large for Googlebot',
  when: 'A rendered page or a shell loads a script of over 2 MiB unpacked. Raised once for each file, on the first such page',
  fix: 'Split the bundle. Googlebot reads only the first 2 MB of a script, and a script that is cut off does not run.',
  *checkSite({ views, site, largeScripts }) {
    const uses = new Map<string, { page: string; size: string; count: number }>();
    const add = (url: string, page: string, size: string): void => {
      const use = uses.get(url) ?? { page, size, count: 0 };
      use.count++;
      if (uses.size < MAX_TRACKED) uses.set(url, use);
    };
    for (const view of views()) {
      const details = view.document?.details;
      if (!details || !mayBeMeantForSearch(view)) continue;
      if (details.largeScripts)
        for (const { url, bytes } of details.largeScripts) add(url, view.name, `${(bytes / MIB).toFixed(1)} MiB`);
      else for (const url of details.resources) if (largeScripts.has(url)) add(url, view.name, 'over 2 MiB');
    }
    for (const [url, { page, size, count }] of uses) {
      const own = site.parse(url);
      const name = shorten(withoutQuery(own ? site.publicUrlOf(own) : url));
      yield {
        url: page,
        cause: name,
        evidence: `${name}, which ${counted(count, 'page loads', 'pages load')}, is ${size}`,
      };
    }
  },
};

const blockedData: AuditRule = {
  id: 'blocked-data',
  severity: 'warning',
  title: 'Data requests that robots.txt blocks',
  when: "A rendered page's scripts ask the site for something that an engine may not fetch. Raised once for each line, on the first such page",
  fix: 'Allow these requests in robots.txt. An engine does not make them, and sees the pages without what they bring.',
  *checkSite({ views, robots, site }) {
    const lines = new Map<string, { page: string; request: string; count: number }>();
    for (const view of views()) {
      if (!mayBeMeantForSearch(view)) continue;
      const bans = new Map<Ban['evidence'], string>();
      for (const request of view.document?.details?.requests ?? []) {
        // Cloudflare adds its own requests to pages, and asks owners to block them.
        const ban = request.includes('/cdn-cgi/') ? undefined : robotsBan(request, robots);
        // The query is left out, since it can hold a key.
        if (ban && !robotsBan(view.url, robots)) bans.set(ban.evidence, withoutQuery(site.publicUrlOf(request)));
      }
      for (const [line, request] of bans) {
        const use = lines.get(line) ?? { page: view.name, request, count: 0 };
        use.count++;
        lines.set(line, use);
      }
    }
    for (const [line, { page, request, count }] of lines) {
      const evidence = `the scripts of ${counted(count, 'page')} ask for URLs such as ${request}, closed to ${line}`;
      yield { url: page, cause: line, evidence };
    }
  },
};

export const SCRIPT_RULES = [blockedData, scriptTooLarge];
