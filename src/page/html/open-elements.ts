import { BOILERPLATE, FOREIGN, NOT_RENDERED, TAGS, type Tag, tagNamed } from './tags.ts';

const TEMPLATE = tagNamed('template');
const NOSCRIPT = tagNamed('noscript');

/** The few open elements that change what text and tags mean. An end tag closes whatever was left open inside. */
export class OpenElements {
  boilerplate = 0;
  notRendered = 0;
  foreign = 0;
  /** The templates that are open, but for those that declare a shadow root. A browser ignores their content. */
  inertTemplates = 0;
  readonly #stack: Tag[] = [];
  readonly #counts: number[] = TAGS.map(() => 0);

  has(tag: Tag): boolean {
    return (this.#counts[tag.index] as number) > 0;
  }

  /** Whether a browser that runs scripts shows the text here. */
  get isShown(): boolean {
    return this.notRendered === 0 || (this.inertTemplates === 0 && !this.has(NOSCRIPT));
  }

  open(tag: Tag, isShadowRoot: boolean): void {
    if (tag === TEMPLATE && (!isShadowRoot || this.inertTemplates > 0)) this.inertTemplates++;
    this.#stack.push(tag);
    this.#count(tag, 1);
  }

  close(tag: Tag): void {
    if (!this.has(tag)) return;
    // Nothing inside a template closes what is outside it.
    if (tag !== TEMPLATE && this.has(TEMPLATE)) return;
    let closed: Tag;
    do {
      closed = this.#stack.pop() as Tag;
      this.#count(closed, -1);
      if (closed === TEMPLATE && this.inertTemplates > 0) this.inertTemplates--;
    } while (closed !== tag);
  }

  #count(tag: Tag, step: number): void {
    this.#counts[tag.index] = (this.#counts[tag.index] as number) + step;
    if (tag.flags & BOILERPLATE) this.boilerplate += step;
    if (tag.flags & NOT_RENDERED) this.notRendered += step;
    if (tag.flags & FOREIGN) this.foreign += step;
  }
}
