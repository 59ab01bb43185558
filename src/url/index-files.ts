// The files that a server gives for a folder's own address. The audit report's script uses this file too.

/** What a static host looks for in a folder, in this order. */
export const STATIC_INDEX_FILES: readonly string[] = ['index.html', 'index.htm'];

const PAGE_EXTENSION = /\.(?:s?html?|xhtml|php\d?|aspx?|jsp|cfm|cgi)$/i;
const INDEX_FILE = new RegExp(`/(?:index|default)${PAGE_EXTENSION.source}`, 'i');

/** `/docs/` for `/docs/index.php`, `/docs/Default.aspx` or any other server's index file. `path` has no query. */
export const withoutIndexFile = (path: string): string => path.replace(INDEX_FILE, '/');

/** Like `withoutIndexFile`, but only for `STATIC_INDEX_FILES`, in exactly their case. */
export function withoutStaticIndexFile(path: string): string {
  const name = STATIC_INDEX_FILES.find((each) => path.endsWith(`/${each}`));
  return name === undefined ? path : path.slice(0, -name.length);
}

/** `/about` for `/about.html` or `/about.php`. `path` has no query. */
export const withoutPageExtension = (path: string): string => path.replace(PAGE_EXTENSION, '');
