/** One kind of mistake in a file, with its repeats. */
export interface Problem {
  code: string;
  severity: 'error' | 'warning';
  /** What is wrong at the first of `lines`, with the value. */
  message: string;
  fix: string;
  count: number;
  /** The first few lines that have it. */
  lines: number[];
}
