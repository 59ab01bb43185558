// What each family of URLs has yielded so far, and so whether it is still worth asking for.
import type { UrlFamily } from '../../url/families.ts';

const BARREN_BEFORE_CUT = 60;
/** Once a path's families are barren as a whole, each new one gets this many requests, and all of them this many. */
const TRIES_FOR_NEW_FAMILY = 2;
const TRIES_FOR_PATH = 100;
/** This many parameters are the filters of a listing. */
const MANY_PARAMS = 3;
/** Links to a family that has been barren this often are not expected to lead anywhere. */
const BARREN_BEFORE_DOUBT = 5;
const MAX_PATHS_TRACKED = 20_000;
const MAX_FAMILIES_OF_PATH = 2000;

interface Sample {
  barrenInARow: number;
  fruitful: number;
  tries: number;
}

interface PathSample extends Sample {
  families: Map<string, Sample>;
  hasFilters?: boolean;
}

const emptySample = (): Sample => ({ barrenInARow: 0, fruitful: 0, tries: 0 });

export class FamilySamples {
  readonly #paths = new Map<string, PathSample>();

  noteAnswer(family: UrlFamily, isFruitful: boolean): void {
    for (const sample of this.#samplesOf(family)) {
      sample.barrenInARow = isFruitful ? 0 : sample.barrenInARow + 1;
      if (isFruitful) sample.fruitful++;
    }
  }

  /** Whether to ask for one more URL of the family, to which only a barren page has led. */
  admitsAnother(family: UrlFamily): boolean {
    const [ofPath, own] = this.#samplesOf(family);
    if (own.barrenInARow >= BARREN_BEFORE_CUT) return false;
    if (ofPath.barrenInARow < BARREN_BEFORE_CUT || own.fruitful > own.barrenInARow) return true;
    if (own.barrenInARow + own.tries >= TRIES_FOR_NEW_FAMILY || ofPath.tries >= TRIES_FOR_PATH) return false;
    own.tries++;
    ofPath.tries++;
    return true;
  }

  isPromising({ pathShape, shape }: UrlFamily): boolean {
    return (this.#paths.get(pathShape)?.families.get(shape)?.barrenInARow ?? 0) < BARREN_BEFORE_DOUBT;
  }

  looksLikeFilters({ pathShape, params, pathFilters }: UrlFamily): boolean {
    if (pathFilters) return true;
    return params.length >= MANY_PARAMS || this.#paths.get(pathShape)?.hasFilters === true;
  }

  noteFilters(family: UrlFamily): void {
    this.#samplesOf(family)[0].hasFilters = true;
  }

  /** The shapes of a path's families that have been mostly barren. */
  barrenShapesOf(pathShape: string): string[] {
    const families = [...(this.#paths.get(pathShape)?.families ?? [])];
    const isBarren = ({ barrenInARow, fruitful }: Sample): boolean =>
      barrenInARow >= Math.min(fruitful, BARREN_BEFORE_CUT);
    return families.flatMap(([shape, sample]) => (isBarren(sample) ? shape : []));
  }

  #samplesOf({ pathShape, shape }: UrlFamily): [ofPath: PathSample, own: Sample] {
    // This bounds the memory. A path that is being multiplied has a large sample, and stays.
    if (this.#paths.size > MAX_PATHS_TRACKED) this.#forgetSmallSamples();
    const ofPath = this.#paths.get(pathShape) ?? { ...emptySample(), families: new Map<string, Sample>() };
    const own = ofPath.families.get(shape) ?? emptySample();
    this.#paths.set(pathShape, ofPath);
    if (ofPath.families.size < MAX_FAMILIES_OF_PATH) ofPath.families.set(shape, own);
    return [ofPath, own];
  }

  #forgetSmallSamples(): void {
    const bySize = [...this.#paths].sort(([, a], [, b]) => a.barrenInARow - b.barrenInARow);
    for (const [pathShape] of bySize.slice(0, MAX_PATHS_TRACKED / 2)) this.#paths.delete(pathShape);
  }
}
