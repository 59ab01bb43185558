import type { Context } from '../model/context.ts';
import type { OptionTable } from '../settings/option.ts';
import type { Layer } from '../settings/resolve.ts';

/** One call of a command, with its arguments parsed. */
export interface Invocation {
  args: string[];
  /** The environment's values, then the flags'. */
  layers: Layer[];
  context: Context & { signal: AbortSignal };
  quiet: boolean;
  json: boolean;
}

export interface CommandSpec {
  name: string;
  /** In commander's notation, such as `<url>`. */
  args?: string;
  /** Short enough for one line of the main help. */
  summary: string;
  /** The options, under the headings of `--help`. */
  topics: Record<string, OptionTable>;
  examples: string[];
  /** Loads the command only when it is called, which keeps `--help` quick. `run` gives the exit status. */
  load(): Promise<{ run(invocation: Invocation): Promise<number> }>;
}

export const tableOf = ({ topics }: CommandSpec): OptionTable => Object.assign({}, ...Object.values(topics));
