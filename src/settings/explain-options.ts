import { GOOGLE_OPTION } from './audit-options.ts';
import { LIST_OPTIONS } from './file-commands.ts';
import { choice, path } from './kinds.ts';
import { option, type ValuesOf } from './option.ts';
import { REQUEST_OPTIONS, SCOPE_OPTIONS, STATE_OPTIONS, VISIT_OPTIONS } from './options.ts';
import { FILE_OPTIONS } from './output-options.ts';

const { fromSitemap, maxDepth, maxPages, followNofollow, ...PAGE_SCOPE_OPTIONS } = SCOPE_OPTIONS;
const { publicUrl, out } = FILE_OPTIONS;
const { encoding, readAs } = LIST_OPTIONS;

export const EXPLAIN_LIST_OPTIONS = {
  list: option(path('FILE'), 'Explain every URL of this list, table or sitemap; - reads standard input'),
  out: { ...out, help: 'Folder to write explain.csv to' },
  failOn: option(
    choice(['error', 'warning']),
    'Exit 4 when a URL ends at no indexable page or at the home page; warning adds temporary redirects and chains',
  ),
  encoding,
  readAs,
};

export const EXPLAIN_TOPICS = {
  Site: { publicUrl, google: GOOGLE_OPTION, ...STATE_OPTIONS },
  Scope: PAGE_SCOPE_OPTIONS,
  Requests: { ...REQUEST_OPTIONS, ...VISIT_OPTIONS },
};

export const EXPLAIN_OPTIONS = { ...EXPLAIN_TOPICS.Site, ...SCOPE_OPTIONS, ...EXPLAIN_TOPICS.Requests };

export type ExplainSettings = ValuesOf<typeof EXPLAIN_OPTIONS>;
