// Keeps what was cut, and warns of each trap once, while the crawl is still running.
import type { SkippedPage } from '../../model/page.ts';
import type { UrlFamily } from '../../url/families.ts';
import type { CutFamily } from '../../verdict/context.ts';
import { type CutUrl, familyAdvice, multipliedAdvice, paramAdvice, pathFilterAdvice, seriesAdvice } from './advice.ts';
import type { FamilySamples } from './family-samples.ts';

const MAX_WARNINGS = 10;
const MAX_REAL_PATHS = 10_000;
const MAX_SHAPES = 20_000;

const trap = (family: string, evidence: string): SkippedPage => ({ kind: 'skipped', cause: 'trap', family, evidence });

const namesIn = (shape: string): string[] => shape.split('?')[1]?.split('&') ?? [];

export class CutLog {
  /** The parameters that were found to multiply the site. */
  readonly params = new Set<string>();
  readonly #base: string;
  readonly #samples: FamilySamples;
  readonly #warn: (message: string) => void;
  readonly #warned = new Set<string>();
  readonly #realPaths: string[] = [];
  readonly #shapes = new Set<string>();
  /** For each path shape whose families were cut, whether their pages print their own URL's values. */
  readonly #barrenPaths = new Map<string, boolean>();
  readonly #endlessSeries = new Set<string>();

  constructor(base: string, samples: FamilySamples, warn: (message: string) => void) {
    this.#base = base;
    this.#samples = samples;
    this.#warn = warn;
  }

  noteReal(path: string): void {
    if (this.#realPaths.length < MAX_REAL_PATHS) this.#realPaths.push(path);
  }

  noteShape({ shape }: UrlFamily): void {
    if (this.#shapes.size < MAX_SHAPES) this.#shapes.add(shape);
  }

  hintAt(param: { name: string; isMadeUp: boolean } | undefined): void {
    if (param?.isMadeUp) this.#warnOnce(param.name, () => multipliedAdvice(param.name));
  }

  cutForParam(path: string, family: UrlFamily, name: string): SkippedPage {
    this.params.add(name);
    this.#warnOnce(name, () => paramAdvice(name, this.#cutUrl(path, family)));
    return trap(`?${name}`, `differs from another URL only in the parameter ${name}, which brings no new content`);
  }

  cutSeries(path: string, family: UrlFamily, firstEmptyPath: string): SkippedPage {
    this.#endlessSeries.add(family.shape);
    this.#warnOnce(firstEmptyPath, () => seriesAdvice(this.#cutUrl(path, family), firstEmptyPath));
    return trap(family.shape, `lies past the last item, after empty pages from ${this.#base}${firstEmptyPath} on`);
  }

  cutFamily(path: string, family: UrlFamily, echoesUrl: boolean): SkippedPage {
    const { pathShape } = family;
    this.#barrenPaths.set(pathShape, echoesUrl || this.#barrenPaths.get(pathShape) === true);
    this.#warnOnce(pathShape, () => {
      const names = new Set(this.#samples.barrenShapesOf(pathShape).flatMap(namesIn));
      return familyAdvice(this.#cutUrl(path, family), [...names]);
    });
    return trap(pathShape, `URLs like ${family.shape} kept bringing no new content`);
  }

  /** `otherPaths` gives the site's paths that combine no filters, which the advice must not hide. */
  cutPathFilters(path: string, family: UrlFamily, otherPaths: () => Iterable<string>): SkippedPage {
    const { pathShape } = family;
    this.#barrenPaths.set(pathShape, true);
    this.#warnOnce(pathShape, () => pathFilterAdvice(this.#cutUrl(path, family), otherPaths));
    return trap(pathShape, `URLs like ${family.shape} kept bringing no new content`);
  }

  families(): Map<string, CutFamily> {
    const families = new Map<string, CutFamily>();
    for (const [pathShape, echoesUrl] of this.#barrenPaths) {
      for (const shape of this.#samples.barrenShapesOf(pathShape)) families.set(shape, { isSeries: false, echoesUrl });
    }
    for (const shape of this.#endlessSeries) families.set(shape, { isSeries: true, echoesUrl: true });
    for (const shape of this.params.size > 0 ? this.#shapes : []) {
      if (namesIn(shape).some((name) => this.params.has(name)))
        families.set(shape, { isSeries: false, echoesUrl: true });
    }
    return families;
  }

  #cutUrl(path: string, family: UrlFamily): CutUrl {
    return { base: this.#base, path, family, realPaths: this.#realPaths };
  }

  #warnOnce(key: string, message: () => string): void {
    if (this.#warned.has(key) || this.#warned.size > MAX_WARNINGS) return;
    this.#warned.add(key);
    this.#warn(
      this.#warned.size > MAX_WARNINGS ? 'More endless families of URLs were cut. An audit lists them all.' : message(),
    );
  }
}
