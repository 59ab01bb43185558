import { BOILERPLATE, FOREIGN, NOT_RENDERED, TAGS, Tag, tagNamed } from './tags';

const TEMPLATE = tagNamed('template');
const NOSCRIPT = tagNamed('noscript');

/** The few open elements that change what text and tags mean. An end tag closes whatever was left open inside. */
export class OpenElements {
  boilerplate: i32 = 0;
  notRendered: i32 = 0;
  foreign: i32 = 0;
  /** The templates that are open, but for those that declare a shadow root. A browser ignores their content. */
  inertTemplates: i32 = 0;
  private readonly stack: Tag[] = [];
  private readonly counts: StaticArray<i32> = new StaticArray<i32>(TAGS.length);

  has(tag: Tag): bool {
    return this.counts[tag.index] > 0;
  }

  /** Whether a browser that runs scripts shows the text here. */
  get isShown(): bool {
    return this.notRendered === 0 || (this.inertTemplates === 0 && !this.has(NOSCRIPT));
  }

  open(tag: Tag, isShadowRoot: bool): void {
    if (tag === TEMPLATE && (!isShadowRoot || this.inertTemplates > 0)) this.inertTemplates++;
    this.stack.push(tag);
    this.count(tag, 1);
  }

  close(tag: Tag): void {
    if (!this.has(tag)) return;
    // Nothing inside a template closes what is outside it.
    if (tag !== TEMPLATE && this.has(TEMPLATE)) return;
    let closed: Tag;
    do {
      closed = this.stack.pop();
      this.count(closed, -1);
      if (closed === TEMPLATE && this.inertTemplates > 0) this.inertTemplates--;
    } while (closed !== tag);
  }

  private count(tag: Tag, step: i32): void {
    this.counts[tag.index] += step;
    if (tag.flags & BOILERPLATE) this.boilerplate += step;
    if (tag.flags & NOT_RENDERED) this.notRendered += step;
    if (tag.flags & FOREIGN) this.foreign += step;
  }
}
