export interface BrowserOptions {
  executable?: string;
  env: Record<string, string | undefined>;
}

/** A Chromium that starts when the first page needs it. Several sites can share one. */
export class Browser {
  readonly options: BrowserOptions;

  constructor(options: BrowserOptions) {
    this.options = options;
  }

  /** Rejects when no page could be rendered. */
  async check(): Promise<void> {}

  async close(): Promise<void> {}
}
