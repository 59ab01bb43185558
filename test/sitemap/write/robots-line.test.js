import { expect, test } from 'vitest';
import { withSitemapLine } from '../../../src/sitemap/write/robots-line.ts';

const OURS = 'https://example.com/sitemap.xml';
const LINE = `Sitemap: ${OURS}`;
const OTHERS = [
  'https://example.com/news.xml',
  'https://example.com/blog/sitemap.xml',
  'https://other.test/sitemap.xml',
]
  .map((url) => `Sitemap: ${url}\n`)
  .join('');

const ENCODINGS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a BOM': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'Latin-1': (text) => Buffer.from(text, 'latin1'),
};

const CASES = [
  ['an empty file', '', `${LINE}\n`],
  ['no final line end', '# café', `# café\n${LINE}\n`],
  ['CRLF', 'User-agent: *\r\nAllow: /', `User-agent: *\r\nAllow: /\r\n${LINE}\r\n`],
  ['a right line', `sitemap:${OURS}`, `sitemap:${OURS}`],
  ['our stale line', 'SITEMAP: http://www.example.com/sitemap.xml.gz # x\r\n', `SITEMAP: ${OURS} # x\r\n`],
  ['our relative line', 'Sitemap: /sitemap.xml\n', `${LINE}\n`],
  ['our former address', 'Sitemap: https://old.test/sitemap.xml\n', `${LINE}\n`],
  ['a comment', `# ${LINE}\n`, `# ${LINE}\n${LINE}\n`],
  ['other sitemaps', OTHERS, `${OTHERS}${LINE}\n`],
];

test.each(CASES)('%s, in every encoding', (_, before, after) => {
  for (const [name, encode] of Object.entries(ENCODINGS)) {
    expect(withSitemapLine(encode(before), OURS, ['https://old.test/sitemap.xml']), name).toEqual(encode(after));
  }
});
