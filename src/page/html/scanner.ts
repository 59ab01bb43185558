// One forward pass over UTF-8 bytes that finds links, signals and text.
import { decodeHTML } from 'entities/decode';
import { CAPS } from '../../model/page.ts';
import { AttributeReader, type Attributes } from './attributes.ts';
import { HrefList } from './hrefs.ts';
import { OpenElements } from './open-elements.ts';
import type { Outline } from './outline.ts';
import { OutlineReader } from './outline-reader.ts';
import { findMarked, loadPage, PAGE } from './page-bytes.ts';
import { PageText } from './page-text.ts';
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
  BLOCK_LEVEL,
  CONTAINER,
  FOREIGN,
  IN_HEAD,
  keyWith,
  MAY_BE_DATE,
  MEDIA,
  NAME_CODES,
  RAW_TEXT,
  REPORTED,
  spells,
  type Tag,
  tagAt,
  tagNamed,
} from './tags.ts';
import { Wording } from './wording.ts';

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
  /** Its blocks point into a buffer that is valid until the next scan. */
  outline: Outline;
  /** Present when it was asked for. Valid until the next scan. */
  wording?: Wording;
  /** `proper` has an end tag for `body` or `html`. `open` has none, and stops inside a tag or an element that needs one. */
  ending: 'proper' | 'open' | 'plain';
  hasPasswordField: boolean;
  /** It has more elements than are reported. */
  hasMoreElements: boolean;
}

export interface ScanOptions {
  /** Also report pictures and videos. */
  withMedia?: boolean;
  /** Also keep the text of blocks and links as it is written. */
  withWording?: boolean;
}

const A = tagNamed('a');
const AREA = tagNamed('area');
const BODY = tagNamed('body');
const HTML = tagNamed('html');
const IMG = tagNamed('img');
const INPUT = tagNamed('input');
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
/** A page with more text than this is no script shell, so the search for a mount point stops. */
export const SHELL_TEXT_BYTES = 400;
const MOUNT_ID = /^(?:app|root|__next|__nuxt|___gatsby|svelte|q-app|react-root|app-root|application|main-app)$/;
const SHADOW_ROOT_MODE = /^(?:open|closed)$/i;
const NOFOLLOW = /(?:^|[\s,])nofollow(?:[\s,]|$)/i;

class Scanner {
  readonly #bytes: Buffer;
  readonly #end: number;
  readonly #reportedFlags: number;
  readonly #attributes: AttributeReader;
  readonly #text = new PageText();
  readonly #outline: OutlineReader;
  readonly #wording: Wording | undefined;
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
  #isShown = true;
  #sawEnd = false;
  #endsInTag = false;
  #hasPasswordField = false;
  #hasMoreElements = false;

  constructor(bytes: Buffer, { withMedia, withWording }: ScanOptions) {
    this.#bytes = bytes;
    this.#end = bytes.length;
    this.#reportedFlags = withMedia ? REPORTED | MEDIA : REPORTED;
    this.#attributes = new AttributeReader(bytes.length);
    this.#outline = new OutlineReader(this.#text, this.#attributes);
    this.#wording = withWording ? new Wording() : undefined;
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
    const endsOpen = this.#endsInTag || this.#outline.awaitsEndTag();
    return {
      outline: this.#outline.finish(),
      wording: this.#wording,
      ending: this.#sawEnd ? 'proper' : endsOpen ? 'open' : 'plain',
      hasPasswordField: this.#hasPasswordField,
      hasMoreElements: this.#hasMoreElements,
      links: this.#links.hrefs,
      nofollowLinks: this.#nofollowLinks.hrefs,
      elements: this.#elements,
      title: this.#title ?? '',
      headingHtml: this.#headingHtml ?? '',
      mainText: this.#text.mainBytes(),
      mountPoint: this.#mountPoint,
    };
  }

  #readText(from: number): number {
    if (!this.#isShown) return findMarked(LESS_THAN, from + 1);
    const stop = this.#text.take(from);
    if (this.#inHead && this.#text.mainLength > 0) this.#inHead = false;
    this.#wording?.addText(from, stop, this.#outline.blockCount);
    return stop;
  }

  #skipComment(at: number): number {
    const bytes = this.#bytes;
    if (this.#isShown) this.#outline.comment(at);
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
    if (stop < 0) return this.#stopInTag();
    if (this.#isShown) this.#outline.endTag(tag);
    if (tag === A) this.#wording?.endLink();
    else if (tag === BODY || tag === HTML) this.#sawEnd = true;
    else if (tag.flags & CONTAINER) {
      this.#open.close(tag);
      this.#decideOnText();
    } else if (tag === H1 && this.#headingStart >= 0) {
      this.#headingHtml ??= this.#stringAt(this.#headingStart, start - 2);
    }
    return stop;
  }

  #stopInTag(): number {
    this.#endsInTag = true;
    return this.#end;
  }

  #readStartTag(start: number): number {
    const tag = this.#readName(start);
    const nameEnd = this.#nameEnd;
    let stop = this.#needsAttributes(tag) ? -1 : plainTagEnd(nameEnd, this.#end);
    if (stop < 0) stop = this.#attributes.read(nameEnd);
    if (stop < 0) return this.#stopInTag();
    // A tracking pixel in `noscript` does not end `head` for a crawler that runs scripts.
    if (this.#inHead && !(tag.flags & IN_HEAD) && this.#open.notRendered === 0) this.#inHead = false;
    if (this.#isShown) this.#outline.startTag(tag, stop);
    if (tag === IMG) this.#wording?.addImage(this.#attributes.get('alt'));

    if (tag === A || tag === AREA) this.#noteLink();
    else if (tag.flags & CONTAINER) this.#openContainer(tag, stop);
    else if (tag.flags & RAW_TEXT) return this.#readRawText(tag, stop);
    else if (tag.flags & this.#reportedFlags) this.#report(tag);
    else if (tag === H1 && this.#headingStart < 0) this.#headingStart = stop;
    else if (tag === INPUT) this.#hasPasswordField ||= this.#attributes.get('type')?.toLowerCase() === 'password';
    else if (tag === APP_ROOT) this.#noteMountPoint(stop);
    else if (tag === PLAINTEXT) return this.#end;
    return stop;
  }

  #needsAttributes(tag: Tag): boolean {
    return (
      tag === A ||
      tag === AREA ||
      (tag.flags & (this.#reportedFlags | RAW_TEXT | CONTAINER | BLOCK_LEVEL | MAY_BE_DATE)) !== 0 ||
      tag === INPUT ||
      (tag === IMG && this.#wording !== undefined)
    );
  }

  #mayBeMountPoint(tag: Tag): boolean {
    return tag === DIV && this.#mountPoint === undefined && this.#text.mainLength < SHELL_TEXT_BYTES;
  }

  #noteLink(): void {
    if (this.#open.inertTemplates > 0) return;
    this.#wording?.startLink(this.#attributes.get('href'));
    const rel = this.#attributes.get('rel');
    const list = rel !== undefined && NOFOLLOW.test(rel) ? this.#nofollowLinks : this.#links;
    if (!this.#attributes.addTo(list, 'href') && this.#open.foreign > 0) this.#attributes.addTo(list, 'xlink:href');
  }

  #openContainer(tag: Tag, stop: number): void {
    if (tag.flags & FOREIGN && this.#attributes.selfClosing) return;
    this.#open.open(tag, tag === TEMPLATE && SHADOW_ROOT_MODE.test(this.#attributes.get('shadowrootmode') ?? ''));
    if (tag === MAIN && !this.#sawMain && this.#open.notRendered === 0) {
      this.#sawMain = true;
      this.#text.forgetMain();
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
    this.#isShown = open.isShown;
    this.#text.setMain(open.notRendered === 0 && (this.#sawMain ? open.has(MAIN) : open.boilerplate === 0));
  }

  #readRawText(tag: Tag, start: number): number {
    // SVG has a `title` of its own. It has no `iframe` or `textarea`, so those are HTML even after an unclosed `svg`.
    if (this.#open.foreign > 0 && (this.#attributes.selfClosing || tag === TITLE)) return start;
    const stop = rawTextEnd(this.#bytes, start, tag.name);
    if (stop === this.#end) this.#endsInTag = true;
    if (tag === TITLE && !this.#open.has(TEMPLATE)) this.#title ??= decodeHTML(this.#stringAt(start, stop));
    const element = tag.flags & REPORTED ? this.#report(tag) : undefined;
    if (element && tag === SCRIPT && /ld\+json/i.test(element.attributes.type ?? '')) {
      element.json = this.#bytes.toString('utf8', start, stop);
    }
    return stop;
  }

  #report(tag: Tag): Element | undefined {
    if (this.#open.has(TEMPLATE)) return undefined;
    this.#hasMoreElements = this.#elements.length === CAPS.elements;
    if (this.#hasMoreElements) return undefined;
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

/** Scans a UTF-8 document, in time linear in its size. */
export function scanHtml(bytes: Buffer, options: ScanOptions = {}): Scan {
  lastScanner = new Scanner(loadPage(bytes), options);
  return lastScanner.scan();
}
