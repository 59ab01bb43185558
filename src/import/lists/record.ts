// The record that every list format is read into, and the errors and notes that name a line.
import type { SitemapEntry } from '../../model/entry.ts';
import { usageError } from '../../model/errors.ts';
import { formatCount, shorten } from '../../model/text.ts';
import { hideCredentials } from '../../url/seed.ts';

export interface Place {
  /** How a message names the file or the sheet. */
  label: string;
  line: number;
}

export type MarkKind = 'redirected' | 'broken' | 'not indexable' | 'not a page';

/** What a crawler's export says against a row. */
export interface Mark {
  kind: MarkKind;
  /** The column and its value, for messages. */
  evidence: string;
}

/** One URL of a list, with its values as they are written. */
export interface ListRecord extends Place {
  url: string;
  lastmod?: string;
  changefreq?: string;
  priority?: string;
  mark?: Mark;
  /** The whole entry, with its extensions, when the list is a sitemap. */
  entry?: SitemapEntry;
}

export const quoted = (text: string): string => `"${shorten(hideCredentials(text.slice(0, 4000)), 100)}"`;

export const errorAt = ({ label, line }: Place, message: string): Error =>
  usageError(`${label}, line ${line}: ${message}`);

/** What was skipped or changed. Repeats of one kind are counted, and the first is described. */
export class Notes {
  readonly #kinds = new Map<string, { text: string; count: number }>();

  add(kind: string, { label, line }: Place, describe: () => string): void {
    const known = this.#kinds.get(kind);
    if (known) known.count++;
    else this.#kinds.set(kind, { text: `${label}, line ${line}: ${describe()}`, count: 1 });
  }

  countOf(kind: string): number {
    return this.#kinds.get(kind)?.count ?? 0;
  }

  list(): string[] {
    return Array.from(this.#kinds.values(), ({ text, count }) =>
      count > 1 ? `${text} (${formatCount(count - 1)} more like it)` : text,
    );
  }
}
