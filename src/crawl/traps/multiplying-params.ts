// A parameter that multiplies a site: a token, a commit id or a return address that is added to page after page.

import type { SeenSet } from '../../model/seen-set.ts';
import { isDateParam, isMadeUp, type Param, type UrlFamily, withoutParam } from '../../url/families.ts';
import { withoutQuery } from '../../url/normalise.ts';

/** This many URLs in a row must differ from a known one only in the parameter, and bring nothing new. */
const BARREN_BEFORE_CUT = 40;
/** On fewer paths, a parameter with ordinary values is a filter of those pages, which is judged with the others. */
const MIN_PATHS = 3;
const MAX_PARAMS_TRACKED = 200;
const MAX_PARAMS_OF_URL = 12;

interface ParamRecord {
  /** The URLs that differ from an earlier one only in this parameter, and the first few of their paths. */
  repeats: number;
  paths: Set<string>;
  barrenInARow: number;
  isMadeUp: boolean;
}

export class MultiplyingParams {
  readonly #seen: SeenSet;
  readonly #records = new Map<string, ParamRecord>();

  constructor(seen: SeenSet) {
    this.#seen = seen;
  }

  /** Notes a URL, and gives the parameters in each of which it differs from an earlier URL and in nothing else. */
  repeatedIn(path: string, { params }: UrlFamily): Param[] {
    const repeated = params
      .slice(0, MAX_PARAMS_OF_URL)
      .filter((param) => !isDateParam(param) && !this.#seen.addText(`${param.name} ${withoutParam(path, param.name)}`));
    for (const param of repeated) {
      const record = this.#records.get(param.name) ?? {
        repeats: 0,
        barrenInARow: 0,
        paths: new Set(),
        isMadeUp: false,
      };
      if (this.#records.size < MAX_PARAMS_TRACKED) this.#records.set(param.name, record);
      record.repeats++;
      record.isMadeUp ||= isMadeUp(param);
      if (record.paths.size < MIN_PATHS) record.paths.add(withoutQuery(path));
    }
    return repeated;
  }

  noteAnswer(repeated: Param[], isBarren: boolean): void {
    for (const { name } of repeated) {
      const record = this.#records.get(name);
      if (record) record.barrenInARow = isBarren ? record.barrenInARow + 1 : 0;
    }
  }

  isBarren(name: string): boolean {
    const record = this.#records.get(name);
    if (!record || record.barrenInARow < BARREN_BEFORE_CUT) return false;
    return record.isMadeUp || record.paths.size >= MIN_PATHS;
  }

  /** The parameter that accounts for most of `total` URLs across several paths, whatever those pages hold. */
  mostRepeated(total: number): { name: string; isMadeUp: boolean } | undefined {
    for (const [name, { repeats, paths, isMadeUp }] of this.#records) {
      if (repeats > total / 2 && paths.size >= MIN_PATHS) return { name, isMadeUp };
    }
    return undefined;
  }
}
