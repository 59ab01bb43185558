import { decodeHTML } from 'entities/decode';
import { textAt } from './memory.ts';

/** Text between tags past this many is not kept. */
const MAX_RUNS = 200_000;
const MAX_LINKS = 20_000;

export interface WordedLink {
  /** As it is written, with its fragment. */
  href: string;
  /** The `alt` of its first picture. */
  alt?: string;
  firstRun: number;
  endRun: number;
}

/** Keeps where the text of each block and link stands in the page, so that it can be read with its spaces. */
export class Wording {
  readonly links: WordedLink[] = [];
  /** The start and end of each run of text between tags. */
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  /** For each block, its first run. */
  readonly #firstRuns: number[] = [];
  #openLink: WordedLink | undefined;

  addText(start: number, end: number, blockIndex: number): void {
    if (this.#starts.length === MAX_RUNS) return;
    // The block index can go down, because the outline drops blocks that turn out to be React's loading fallback.
    if (this.#firstRuns.length > blockIndex + 1) this.#firstRuns.length = blockIndex;
    while (this.#firstRuns.length <= blockIndex) this.#firstRuns.push(this.#starts.length);
    this.#starts.push(start);
    this.#ends.push(end);
    if (this.#openLink) this.#openLink.endRun = this.#starts.length;
  }

  startLink(href: string): void {
    if (this.links.length === MAX_LINKS) return;
    this.#openLink = { href, alt: undefined, firstRun: this.#starts.length, endRun: this.#starts.length };
    this.links.push(this.#openLink);
  }

  endLink(): void {
    this.#openLink = undefined;
  }

  addImage(alt: string): void {
    if (this.#openLink) this.#openLink.alt ||= alt;
  }

  textOfLink({ firstRun, endRun }: WordedLink): string {
    return this.#textOf(firstRun, endRun);
  }

  textOfBlock(index: number): string {
    const runCount = this.#starts.length;
    return this.#textOf(this.#firstRuns[index] ?? runCount, this.#firstRuns[index + 1] ?? runCount);
  }

  #textOf(firstRun: number, endRun: number): string {
    let text = '';
    for (let run = firstRun; run < endRun; run++)
      text += textAt(this.#starts[run] as number, this.#ends[run] as number);
    return decodeHTML(text).replace(/\s+/g, ' ').trim();
  }
}
