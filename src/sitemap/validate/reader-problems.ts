// The message and the fix for each problem that reading a sitemap can find.
import { MAX_SITEMAP_BYTES } from '../../model/limits.ts';
import type { Problem } from '../../model/problem.ts';
import { type ProblemList, quoted } from '../../model/problem-list.ts';
import { formatCount } from '../../model/text.ts';
import type { ProblemCode, SitemapProblem } from '../read/events.ts';

type Wording = [severity: Problem['severity'], message: (detail: string) => string, fix: string];

const WORDINGS: Record<ProblemCode, Wording> = {
  'empty-file': ['error', () => 'The file is empty.', 'Write the sitemap again, and check that the upload finished.'],
  'html-page': [
    'error',
    () => 'This is an HTML page, not a sitemap.',
    'Check the address, and that the server sends the file itself in place of an error or login page.',
  ],
  'unknown-root': [
    'error',
    (name) => `The outermost element is ${quoted(name)}.`,
    'Use <urlset> for pages or <sitemapindex> for sitemaps, in lower case.',
  ],
  'unknown-element': [
    'error',
    (name) => `The element ${quoted(name)} is not an entry, so what it holds is not read.`,
    'Put each entry in <url> in a <urlset>, or in <sitemap> in a <sitemapindex>.',
  ],
  'leading-space': [
    'error',
    () => 'Spaces or blank lines come before the XML declaration, which XML does not allow.',
    'Make <?xml the very first characters of the file.',
  ],
  'bare-ampersand': ['error', (text) => `An & is not escaped, at ${quoted(text)}.`, 'Write each & as &amp;.'],
  'malformed-xml': [
    'error',
    (cause) => `The XML is not well-formed: ${cause}`,
    'Repair the markup there. Every element must be closed, every prefix declared, and a < in a value written as &lt;.',
  ],
  doctype: [
    'warning',
    () => 'The file has a DOCTYPE. Any entities that it declares were not expanded.',
    'Remove the DOCTYPE, and write values out in full.',
  ],
  'not-utf8': [
    'error',
    (encoding) => `The file's encoding is not UTF-8: it reads as ${encoding}.`,
    'Save the file as UTF-8.',
  ],
  'damaged-gzip': [
    'error',
    () => 'The gzip data is damaged or cut short.',
    'Compress the file again, and upload it as binary.',
  ],
  'too-large': [
    'error',
    () => `The file is over the limit of ${formatCount(MAX_SITEMAP_BYTES)} bytes (50 MiB) uncompressed.`,
    'Split it into several sitemaps, and list those in an index.',
  ],
  binary: [
    'error',
    () => 'The file is binary data, not a sitemap.',
    'Use XML or plain text. The only compression allowed is gzip, applied once.',
  ],
  'index-loop': ['error', (url) => `The index lists ${quoted(url)}, which leads back to it.`, 'Remove that entry.'],
  'part-not-read': [
    'warning',
    (url) => `${quoted(url)} was not read: the indexes nest too deeply or name too many files.`,
    'List the sitemaps in one index, and put more URLs in each.',
  ],
};

export function addReaderProblem({ code, line, detail = '' }: SitemapProblem, problems: ProblemList): void {
  const [severity, message, fix] = WORDINGS[code];
  problems.add(severity, code, line, message(detail), fix);
}
