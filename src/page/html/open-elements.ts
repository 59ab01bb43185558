import { BOILERPLATE, FOREIGN, NOT_RENDERED, TAGS, type Tag, tagNamed } from './tags.ts';

const TEMPLATE = tagNamed('template');

/** The few open elements that change what text and tags mean. An end tag closes whatever was left open inside. */
export class OpenElements {
  boilerplate = 0;
  notRendered = 0;
  foreign = 0;
  readonly #stack: Tag[] = [];
  readonly #counts: number[] = TAGS.map(() => 0);

  has(tag: Tag): boolean {
    return (this.#counts[tag.index] as number) > 0;
  }

  open(tag: Tag): void {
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
    } while (closed !== tag);
  }

  #count(tag: Tag, step: number): void {
    this.#counts[tag.index] = (this.#counts[tag.index] as number) + step;
    if (tag.flags & BOILERPLATE) this.boilerplate += step;
    if (tag.flags & NOT_RENDERED) this.notRendered += step;
    if (tag.flags & FOREIGN) this.foreign += step;
  }
}
