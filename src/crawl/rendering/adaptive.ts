// `--render adaptive`: learns from a sample which shapes of URL need a browser, and keeps checking the others.

import type { FetchedPage } from '../../fetch/page-fetcher.ts';
import { isUnchecked } from '../../model/answers.ts';
import type { ScriptLesson, ScriptLessons } from '../../model/lessons.ts';
import { DAY_MS } from '../../model/limits.ts';
import type { Task } from '../../model/visit.ts';
import type { VisitedPage } from '../../store/visit-table.ts';
import { broadShapeOf } from '../../url/shapes.ts';

const FIRST_SAMPLE = 3;
/** The pages at a site's top level are of all kinds, though their URLs look alike. */
const FIRST_SAMPLE_AT_TOP = 10;
const TOP_LEVEL = /^\/\*\/?$/;
/** After the first sample, one page in this many is rendered, and a different one in each run. */
const PAGES_PER_CHECK = 50;
/** Some sites give every page scripts of its own, and a sample of each would be all of them. */
const MAX_SCRIPT_SETS = 20;
/** A list that is empty for a while, or whose data is down for a night, does not end the rendering of its shape. */
const REMEMBERED_MS = 30 * DAY_MS;
const MAX_SHAPES_STORED = 2000;

type Ask = (task: Task) => Promise<FetchedPage>;

interface Shape extends ScriptLesson {
  /** How many more pages its first sample takes. */
  toSample: number;
  /** The samples that have not answered yet. */
  open: Set<Promise<unknown>>;
  /** How many of its pages this run has requested, and how many new sets of scripts it has sampled. */
  asked: number;
  newScriptSets: number;
}

export class AdaptiveRendering {
  readonly #shapes = new Map<string, Shape>();
  readonly #runNumber: number;
  readonly #origin: string;
  readonly #nowMs = Date.now();
  /** The pages that have been handed out to be asked for again. */
  readonly #repeated = new Set<number>();
  /** A shape has turned out to need the browser since `missed` was last called. A resumed run cannot know, so it starts true. */
  #hasNews = true;

  constructor(learned: ScriptLessons | undefined, runNumber: number, origin: string) {
    this.#runNumber = runNumber;
    this.#origin = origin;
    for (const [key, lesson] of Object.entries(learned ?? {})) {
      const addedAtMs = this.#nowMs - (lesson.addedAtMs ?? 0) < REMEMBERED_MS ? lesson.addedAtMs : undefined;
      this.#shapes.set(key, { ...lesson, addedAtMs, toSample: 0, open: new Set(), asked: 0, newScriptSets: 0 });
    }
  }

  /** What the next run starts from. */
  get lessons(): ScriptLessons {
    const worthKeeping = [...this.#shapes]
      .filter(([, { addedAtMs, sampled }]) => addedAtMs !== undefined || sampled.length > 0)
      .sort(([, a], [, b]) => (b.addedAtMs ?? 0) - (a.addedAtMs ?? 0) || b.asked - a.asked)
      .slice(0, MAX_SHAPES_STORED);
    return Object.fromEntries(
      worthKeeping.map(([key, { addedAtMs, sampled, asked, pages }]) => [
        key,
        { addedAtMs, sampled: sampled.slice(-MAX_SCRIPT_SETS), pages: asked || pages },
      ]),
    );
  }

  /** Asks for a page, rendered or not as its shape needs. It waits here, and so holds none of the site's slots. */
  async fetch(task: Task, ask: Ask): Promise<FetchedPage> {
    const shape = this.#shapeAt(task.url.slice(this.#origin.length));
    const place = shape.asked++;
    while (shape.addedAtMs === undefined && shape.toSample === 0 && shape.open.size > 0) await Promise.race(shape.open);
    if (shape.addedAtMs !== undefined) return this.#render(shape, task, 'yes', ask);
    if (shape.toSample > 0) {
      shape.toSample--;
      return this.#sampleFirst(shape, task, ask);
    }
    const period = Math.min(PAGES_PER_CHECK, shape.pages || PAGES_PER_CHECK);
    if ((place + this.#runNumber + 1) % period === 0) return this.#render(shape, task, 'sample', ask);

    const answer = await ask({ ...task, render: 'no' });
    const isRendered = answer.page.kind === 'document' && answer.page.rendered !== undefined;
    const { scripts } = answer;
    if (isRendered || scripts === undefined || shape.sampled.includes(scripts)) return answer;
    if (shape.newScriptSets++ >= MAX_SCRIPT_SETS) return answer;
    // It runs other scripts than any page of the sample did.
    shape.sampled.push(scripts);
    const again = await this.#render(shape, task, 'sample', ask);
    return isUnchecked(again.page) ? answer : again;
  }

  /** The pages that were read without a browser before their shape turned out to need one. Each is given once. */
  missed(pages: () => Iterable<VisitedPage>): number[] {
    if (!this.#hasNews) return [];
    this.#hasNews = false;
    const ids: number[] = [];
    for (const { id, path, page } of pages()) {
      const isAsServed = page.kind === 'document' && page.mayNeedScripts && !this.#repeated.has(id);
      if (isAsServed && this.#shapes.get(broadShapeOf(path))?.addedAtMs !== undefined) ids.push(id);
    }
    for (const id of ids) this.#repeated.add(id);
    return ids;
  }

  #shapeAt(path: string): Shape {
    const key = broadShapeOf(path);
    const toSample = TOP_LEVEL.test(key) ? FIRST_SAMPLE_AT_TOP : FIRST_SAMPLE;
    const shape = this.#shapes.get(key) ?? {
      sampled: [],
      pages: 0,
      toSample,
      open: new Set(),
      asked: 0,
      newScriptSets: 0,
    };
    this.#shapes.set(key, shape);
    return shape;
  }

  /** The shape's other pages wait for these, so that they need not be asked for twice. */
  #sampleFirst(shape: Shape, task: Task, ask: Ask): Promise<FetchedPage> {
    const answer = this.#render(shape, task, 'sample', ask);
    const ended: Promise<unknown> = answer.catch(() => {}).then(() => shape.open.delete(ended));
    shape.open.add(ended);
    return answer;
  }

  /** A 304 would say nothing of what the scripts do, so the request is not conditional. */
  async #render(shape: Shape, { url }: Task, render: Task['render'], ask: Ask): Promise<FetchedPage> {
    const answer = await ask({ url, render });
    const { page, scripts } = answer;
    if (scripts === undefined) return answer;
    if (!shape.sampled.includes(scripts)) shape.sampled.push(scripts);
    if (shape.sampled.length > 2 * MAX_SCRIPT_SETS) shape.sampled.shift();
    // It was served as a page, so any other kind is its scripts' doing, such as a redirect.
    if (page.kind === 'document' ? page.rendered?.adds : page.kind === 'redirect') {
      this.#hasNews ||= shape.addedAtMs === undefined;
      shape.addedAtMs = this.#nowMs;
    }
    return answer;
  }
}
