// Many shapes of URL only add parameters to a page's URL, such as the list that a product was reached from, and name
// that page as canonical. One answer shows which parameters those are, and so which page the shape's next URL will name.

import { hashOfPath } from '../../model/audit-facts.ts';
import type { Page } from '../../model/page.ts';
import { SeenSet } from '../../model/seen-set.ts';
import { pathOf, withoutQuery } from '../../url/normalise.ts';
import { paramsOf } from '../../url/params.ts';
import { shapeOf } from '../../url/shapes.ts';

const MAX_SHAPES = 10_000;

function keyOf(path: string, dropped: string[] = []): number {
  const kept = paramsOf(path).flatMap(({ name, value }) => (dropped.includes(name) ? [] : `${name}=${value}`));
  return hashOfPath(`${withoutQuery(path)}?${kept.sort().join('&')}`);
}

export class Forecast {
  /** For each shape, the parameters that its canonicals drop. Null once one of its URLs has answered otherwise. */
  readonly #dropped = new Map<string, string[] | null>();
  /** The pages that have been asked for, or will be through a URL that names them. */
  readonly #claimed = new SeenSet();

  notePage(path: string): void {
    if (path.includes('?')) this.#claimed.add(keyOf(path));
  }

  noteAnswer(path: string, page: Page): void {
    if (page.kind !== 'document' || !path.includes('?')) return;
    const target = page.canonical?.onSite ? pathOf(page.canonical.url) : path;
    const kept = paramsOf(target).map(({ name }) => name);
    const dropped = paramsOf(path).flatMap(({ name }) => (kept.includes(name) ? [] : name));
    const shape = shapeOf(path);
    const known = this.#dropped.get(shape);
    const fits = dropped.length > 0 && known !== null && keyOf(path, known ?? dropped) === keyOf(target);
    if (known !== undefined || this.#dropped.size < MAX_SHAPES) this.#dropped.set(shape, fits ? dropped : null);
    this.#claimed.add(keyOf(target));
  }

  /** Whether the page that a URL will name is a `new` one, which is hereby claimed. Undefined when there is no telling. */
  claim(path: string, shape: string): 'new' | 'known' | undefined {
    const dropped = this.#dropped.get(shape);
    if (!dropped) return undefined;
    return this.#claimed.add(keyOf(path, dropped)) ? 'new' : 'known';
  }
}
