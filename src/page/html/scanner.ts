// One forward pass over UTF-8 bytes that finds links, signals and main text. It builds no tree.
import { decodeHTML } from 'entities/decode';
import { AttributeReader, type Attributes } from './attributes.ts';
import { HrefList } from './hrefs.ts';
import { MainText } from './main-text.ts';
import { OpenElements } from './open-elements.ts';
import { findMarked, loadPage, PAGE } from './page-bytes.ts';
import {
  after,
  BANG,
  commentEnd,
  GREATER_THAN,
  isLetter,
  LESS_THAN,
  plainTagEnd,
  rawTextEnd,
  SLASH,
} from './syntax.ts';
import {
  CONTAINER,
  FOREIGN,
  IN_HEAD,
  keyWith,
  MEDIA,
  NAME_CODES,
  RAW_TEXT,
  REPORTED,
  spells,
  type Tag,
  tagAt,
  tagNamed,
} from './tags.ts';

export interface Element {
  name: string;
  attributes: Attributes;
  inHead: boolean;
  inNoscript: boolean;
  /** The content of a JSON-LD script. */
  json?: string;
}

export interface Scan {
  /** The `href` of each `a` and `area`, with entities decoded, and without its fragment or most repeats. */
  links: string[];
  nofollowLinks: string[];
  elements: Element[];
  title: string;
  /** The markup inside the first `h1`. */
  headingHtml: string;
  /** Main text without white space. Valid until the next scan. */
  mainText: Buffer;
  /** It has an element of the kind that script frameworks draw into. */
  mountPoint?: 'empty' | 'filled';
}

const A = tagNamed('a');
const AREA = tagNamed('area');
const DIV = tagNamed('div');
const H1 = tagNamed('h1');
const MAIN = tagNamed('main');
const TITLE = tagNamed('title');
const SCRIPT = tagNamed('script');
const NOSCRIPT = tagNamed('noscript');
const TEMPLATE = tagNamed('template');
const APP_ROOT = tagNamed('app-root');
const PLAINTEXT = tagNamed('plaintext');

const QUESTION_MARK = 0x3f;
const MAX_TITLE_BYTES = 4096;
const MAX_ELEMENTS = 50_000;
/** A page with more text than this is no script shell, so the search for a mount point stops. */
export const SHELL_TEXT_BYTES = 400;
const MOUNT_ID = /^(?:app|root|__next|__nuxt|___gatsby|svelte|q-app|react-root|app-root|application|main-app)$/;
const NOFOLLOW = /(?:^|[\s,])nofollow(?:[\s,]|$)/i;

class Scanner {
  readonly #bytes: Buffer;
  readonly #end: number;
  readonly #reportedFlags: number;
  readonly #attributes: AttributeReader;
  readonly #text = new MainText();
  readonly #open = new OpenElements();
  readonly #links = new HrefList();
  readonly #nofollowLinks = new HrefList();
  readonly #elements: Element[] = [];
  #title: string | undefined;
  #nameEnd = 0;
  #headingStart = -1;
  #headingHtml: string | undefined;
  #mountPoint: Scan['mountPoint'];
  #inHead = true;
  #sawMain = false;
  #takingText = true;

  constructor(bytes: Buffer, withMedia: boolean) {
    this.#bytes = bytes;
    this.#end = bytes.length;
    this.#reportedFlags = withMedia ? REPORTED | MEDIA : REPORTED;
    this.#attributes = new AttributeReader(bytes.length);
  }

  scan(): Scan {
    const end = this.#end;
    let at = 0;
    while (at < end) {
      if (PAGE[at] !== LESS_THAN || at + 1 === end) {
        at = this.#readText(at);
        continue;
      }
      const next = PAGE[at + 1] as number;
      if (isLetter(next)) at = this.#readStartTag(at + 1);
      else if (next === SLASH) at = this.#readEndTag(at + 2);
      else if (next === BANG || next === QUESTION_MARK) at = this.#skipComment(at);
      else at = this.#readText(at);
    }
    return {
      links: this.#links.hrefs,
      nofollowLinks: this.#nofollowLinks.hrefs,
      elements: this.#elements,
      title: this.#title ?? '',
      headingHtml: this.#headingHtml ?? '',
      mainText: this.#text.bytes(),
      mountPoint: this.#mountPoint,
    };
  }

  #readText(from: number): number {
    if (this.#takingText) {
      const stop = this.#text.take(from);
      if (this.#inHead && this.#text.length > 0) this.#inHead = false;
      return stop;
    }
    return findMarked(LESS_THAN, from + 1);
  }

  #skipComment(at: number): number {
    const bytes = this.#bytes;
    if (spells(at, '<!--')) return commentEnd(bytes, at + 4);
    if (this.#open.foreign > 0 && spells(at, '<![cdata[')) return after(bytes, ']]>', at);
    return after(bytes, GREATER_THAN, at);
  }

  /** Gives the tag whose name starts at `start`, and notes where the name ends. */
  #readName(start: number): Tag {
    let at = start;
    let key = 0;
    for (const end = this.#end; at < end; at++) {
      const code = NAME_CODES[PAGE[at] as number] as number;
      if (code === 0) break;
      key = keyWith(key, code);
    }
    this.#nameEnd = at;
    return tagAt(start, at, key);
  }

  #readEndTag(start: number): number {
    if (!isLetter(PAGE[start] as number)) return after(this.#bytes, GREATER_THAN, start);
    const tag = this.#readName(start);
    const nameEnd = this.#nameEnd;
    const stop = PAGE[nameEnd] === GREATER_THAN ? nameEnd + 1 : this.#attributes.read(nameEnd);
    if (stop < 0) return this.#end;
    if (tag.flags & CONTAINER) {
      this.#open.close(tag);
      this.#decideOnText();
    } else if (tag === H1 && this.#headingStart >= 0) {
      this.#headingHtml ??= this.#stringAt(this.#headingStart, start - 2);
    }
    return stop;
  }

  #readStartTag(start: number): number {
    const tag = this.#readName(start);
    const nameEnd = this.#nameEnd;
    let stop = this.#needsAttributes(tag) ? -1 : plainTagEnd(nameEnd, this.#end);
    if (stop < 0) stop = this.#attributes.read(nameEnd);
    if (stop < 0) return this.#end;
    // A tracking pixel in `noscript` does not end `head` for a crawler that runs scripts.
    if (this.#inHead && !(tag.flags & IN_HEAD) && this.#open.notRendered === 0) this.#inHead = false;

    if (tag === A || tag === AREA) this.#noteLink();
    else if (tag.flags & CONTAINER) this.#openContainer(tag, stop);
    else if (tag.flags & RAW_TEXT) return this.#readRawText(tag, stop);
    else if (tag.flags & this.#reportedFlags) this.#report(tag);
    else if (tag === H1 && this.#headingStart < 0) this.#headingStart = stop;
    else if (tag === APP_ROOT) this.#noteMountPoint(stop);
    else if (tag === PLAINTEXT) return this.#end;
    return stop;
  }

  #needsAttributes(tag: Tag): boolean {
    return (
      tag === A ||
      tag === AREA ||
      (tag.flags & (this.#reportedFlags | RAW_TEXT | FOREIGN)) !== 0 ||
      this.#mayBeMountPoint(tag)
    );
  }

  #mayBeMountPoint(tag: Tag): boolean {
    return tag === DIV && this.#mountPoint === undefined && this.#text.length < SHELL_TEXT_BYTES;
  }

  #noteLink(): void {
    if (this.#open.has(TEMPLATE)) return;
    const rel = this.#attributes.get('rel');
    const list = rel !== undefined && NOFOLLOW.test(rel) ? this.#nofollowLinks : this.#links;
    if (!this.#attributes.addTo(list, 'href') && this.#open.foreign > 0) this.#attributes.addTo(list, 'xlink:href');
  }

  #openContainer(tag: Tag, stop: number): void {
    if (tag.flags & FOREIGN && this.#attributes.selfClosing) return;
    this.#open.open(tag);
    if (tag === MAIN && !this.#sawMain && this.#open.notRendered === 0) {
      this.#sawMain = true;
      this.#text.length = 0;
    }
    this.#decideOnText();
    if (this.#mayBeMountPoint(tag) && MOUNT_ID.test(this.#attributes.get('id') ?? '')) this.#noteMountPoint(stop);
  }

  #noteMountPoint(contentStart: number): void {
    const content = this.#bytes.toString('latin1', contentStart, contentStart + 100);
    this.#mountPoint ??= /^\s*(?:<!--[^>]*>\s*)?<\//.test(content) ? 'empty' : 'filled';
  }

  #decideOnText(): void {
    const open = this.#open;
    this.#takingText = open.notRendered === 0 && (this.#sawMain ? open.has(MAIN) : open.boilerplate === 0);
  }

  #readRawText(tag: Tag, start: number): number {
    // SVG has a `title` of its own. It has no `iframe` or `textarea`, so those are HTML even after an unclosed `svg`.
    if (this.#open.foreign > 0 && (this.#attributes.selfClosing || tag === TITLE)) return start;
    const stop = rawTextEnd(this.#bytes, start, tag.name);
    if (tag === TITLE && !this.#open.has(TEMPLATE)) this.#title ??= decodeHTML(this.#stringAt(start, stop));
    const element = tag.flags & REPORTED ? this.#report(tag) : undefined;
    if (element && tag === SCRIPT && /ld\+json/i.test(element.attributes.type ?? '')) {
      element.json = this.#bytes.toString('utf8', start, stop);
    }
    return stop;
  }

  #report(tag: Tag): Element | undefined {
    if (this.#open.has(TEMPLATE) || this.#elements.length === MAX_ELEMENTS) return undefined;
    const attributes = this.#attributes.all();
    const element = { name: tag.name, attributes, inHead: this.#inHead, inNoscript: this.#open.has(NOSCRIPT) };
    this.#elements.push(element);
    return element;
  }

  #stringAt(start: number, end: number): string {
    return this.#bytes.toString('utf8', start, Math.min(end, start + MAX_TITLE_BYTES));
  }
}

/**
 * Keeps one scanner alive. Otherwise a full garbage collection frees the hidden classes of its objects, and V8
 * must compile the whole hot path again.
 */
let lastScanner: Scanner;

/** Scans a UTF-8 document, in time linear in its size. `withMedia` also reports pictures and videos. */
export function scanHtml(bytes: Buffer, withMedia = false): Scan {
  lastScanner = new Scanner(loadPage(bytes), withMedia);
  return lastScanner.scan();
}
