import { SaxesParser, type SaxesTagNS } from 'saxes';
import { NEEDS_NO_LINK_COMMENT } from '../marks.ts';
import { AmpersandRepair } from './ampersands.ts';
import type { ProblemCode, SitemapEvent, SitemapFormat, TextScanner, XmlNode } from './events.ts';
import { itemOf } from './items.ts';

const FORMATS = new Map<string, [SitemapFormat, string]>([
  ['urlset', ['urlset', 'url']],
  ['sitemapindex', ['sitemapindex', 'sitemap']],
  ['rss', ['rss', 'item']],
  ['RDF', ['rss', 'item']],
  ['feed', ['atom', 'entry']],
]);

const MAX_DEPTH = 32;
const MAX_NODES_PER_ITEM = 20_000;
const MAX_XML_ERRORS = 50;
/** No sitemap has this much text, or one tag this long, between two tags. */
const MAX_GAP_CHARACTERS = 2_000_000;
/** An entry is kept in memory whole, so it needs a bound too. 1,000 images with the longest URLs fit. */
const MAX_ITEM_CHARACTERS = 8_000_000;
/** These have no attributes in the protocol, and listing a tag's attributes is slow even when it has none. */
const PLAIN_ELEMENTS = new Set(['url', 'sitemap', 'loc', 'lastmod', 'changefreq', 'priority']);
const NO_ATTRIBUTES: Record<string, string> = Object.freeze({});
/** Ends the parse from inside one of its handlers. */
const STOP = new Error('stop');

const attributesOf = (tag: SaxesTagNS): Record<string, string> =>
  Object.fromEntries(Object.values(tag.attributes).map(({ name, value }) => [name, value]));

/** Streams the entries of a urlset, an index or a feed. It goes by local names, so a wrong namespace still reads. */
export class XmlScanner implements TextScanner {
  readonly #events: SitemapEvent[];
  /** Lines that the parser was not given. */
  #linesLeftOut: number;
  readonly #parser = new SaxesParser({ xmlns: true });
  readonly #repair: AmpersandRepair;
  /** The open elements of the entry that is being read. */
  readonly #open: XmlNode[] = [];
  #format: [SitemapFormat, string] | undefined;
  #depth = 0;
  #nodes = 0;
  #errors = 0;
  #gap = 0;
  #itemCharacters = 0;
  #stopped = false;
  readonly #isOurs: boolean;
  #needsNoLink = false;

  constructor(events: SitemapEvent[], firstLine: number, isOurs: boolean) {
    this.#isOurs = isOurs;
    this.#events = events;
    this.#linesLeftOut = firstLine - 1;
    this.#repair = new AmpersandRepair(
      (text) => this.#parser.write(text),
      (excerpt) => this.#report('bare-ampersand', excerpt),
    );
    const addText = (text: string): void => {
      const node = this.#open.at(-1);
      if (node) node.text += text;
    };
    this.#parser.on('text', addText);
    this.#parser.on('cdata', addText);
    // Add no seventh handler: it makes V8 store the parser as a dictionary, which doubles the time.
    this.#parser.on('opentag', (tag) => this.#onOpen(tag));
    this.#parser.on('closetag', () => this.#onClose());
    // A file that opens as ours has no DTD. In others, no entity that one declares is expanded, and nothing is fetched.
    if (isOurs) this.#parser.on('comment', (text) => (this.#needsNoLink ||= text === NEEDS_NO_LINK_COMMENT));
    else this.#parser.on('doctype', () => this.#report('doctype'));
    this.#parser.on('error', ({ message }) => {
      this.#report('malformed-xml', message.replace(/^\d+:\d+: /, '').slice(0, 200), ++this.#errors === MAX_XML_ERRORS);
    });
  }

  get line(): number {
    return this.#parser.line + this.#linesLeftOut;
  }

  write(text: string): void {
    this.#guarded(() => {
      // Padding is legal at any length, and the parser would buffer all of it.
      if (this.#gap > MAX_GAP_CHARACTERS / 2 && !/\S/.test(text)) {
        this.#linesLeftOut += text.split('\n').length - 1;
        return;
      }
      this.#gap += text.length;
      this.#itemCharacters = this.#open.length > 0 ? this.#itemCharacters + text.length : 0;
      if (this.#itemCharacters > MAX_ITEM_CHARACTERS)
        this.#report('malformed-xml', 'one entry runs on for megabytes.', true);
      if (this.#gap > MAX_GAP_CHARACTERS) this.#report('malformed-xml', 'a tag or a text runs on for megabytes.', true);
      this.#repair.write(text);
    });
  }

  end(): void {
    this.#guarded(() => {
      this.#repair.write('', true);
      this.#parser.close();
    });
  }

  #guarded(step: () => void): void {
    try {
      if (!this.#stopped) step();
    } catch (error) {
      if (error !== STOP) throw error;
      this.#stopped = true;
    }
  }

  #report(code: ProblemCode, detail?: string, fatal = false): void {
    this.#events.push({ kind: 'problem', code, line: this.line, detail, fatal });
    if (fatal) throw STOP;
  }

  #onOpen(tag: SaxesTagNS): void {
    this.#gap = 0;
    if (++this.#depth > MAX_DEPTH) this.#report('malformed-xml', 'elements are nested too deeply.', true);
    if (!this.#format) {
      this.#onRoot(tag);
      return;
    }
    const [format, itemName] = this.#format;
    const parent = this.#open.at(-1);
    if (!parent && tag.local !== itemName) {
      const isStray = this.#depth === 2 && (format === 'urlset' || format === 'sitemapindex');
      if (isStray) this.#report('unknown-element', tag.name.slice(0, 80));
      return;
    }
    if (!parent) this.#itemCharacters = 0;
    const attributes = PLAIN_ELEMENTS.has(tag.local) ? NO_ATTRIBUTES : attributesOf(tag);
    const node = { name: tag.local, namespace: tag.uri, line: this.line, attributes, text: '', children: [] };
    this.#nodes = parent ? this.#nodes + 1 : 1;
    if (this.#nodes <= MAX_NODES_PER_ITEM) parent?.children.push(node);
    this.#open.push(node);
  }

  #onRoot(tag: SaxesTagNS): void {
    this.#format = FORMATS.get(tag.local);
    if (this.#format)
      this.#events.push({
        kind: 'start',
        format: this.#format[0],
        line: this.line,
        namespace: tag.uri,
        ...(this.#isOurs && { isOurs: true }),
      });
    else this.#report(tag.local.toLowerCase() === 'html' ? 'html-page' : 'unknown-root', tag.name.slice(0, 80), true);
  }

  #onClose(): void {
    this.#depth--;
    const node = this.#open.pop();
    if (!node || this.#open.length > 0 || !this.#format) return;
    const item = itemOf(node, this.#format[0]);
    if (this.#needsNoLink) item.needsNoLink = true;
    this.#needsNoLink = false;
    this.#events.push(item);
  }
}
