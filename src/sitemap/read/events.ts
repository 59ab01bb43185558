// What reading a sitemap yields.

export type SitemapFormat = 'urlset' | 'sitemapindex' | 'rss' | 'atom' | 'text';

export interface XmlNode {
  /** Without its prefix. */
  name: string;
  namespace: string;
  line: number;
  attributes: Record<string, string>;
  text: string;
  children: XmlNode[];
}

/** An entry, exactly as the file has it. */
export interface SitemapItem {
  /** `sitemap` for an entry of an index. */
  kind: 'page' | 'sitemap';
  line: number;
  loc: string;
  lastmod?: string;
  /** The whole element, in a `urlset` or an index. */
  node?: XmlNode;
  /** In a file of ours: it has the mark of a page that needs no link. */
  needsNoLink?: true;
}

export type ProblemCode =
  | 'empty-file'
  | 'html-page'
  | 'unknown-root'
  | 'unknown-element'
  | 'leading-space'
  | 'bare-ampersand'
  | 'malformed-xml'
  | 'doctype'
  | 'not-utf8'
  | 'damaged-gzip'
  | 'too-large'
  | 'binary'
  | 'index-loop'
  | 'part-not-read';

export interface SitemapProblem {
  kind: 'problem';
  code: ProblemCode;
  line: number;
  detail?: string;
  /** Nothing after it was read. */
  fatal?: boolean;
}

export interface SitemapStart {
  kind: 'start';
  format: SitemapFormat;
  line: number;
  namespace: string;
  /** It has the mark of a file that sitetrawl wrote. */
  isOurs?: true;
}

export type SitemapEvent = SitemapStart | SitemapItem | SitemapProblem;

/** Takes a file's text in pieces, and reports to a list of events. */
export interface TextScanner {
  /** The line that the next piece starts on. */
  readonly line: number;
  write(text: string): void;
  end(): void;
}

export const childNamed = (node: XmlNode, name: string, namespace = node.namespace): XmlNode | undefined =>
  node.children.find((child) => child.name === name && child.namespace === namespace);
