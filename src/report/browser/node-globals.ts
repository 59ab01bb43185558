// The DOM's types, which dom.ts brings in, replace those of Node's global `performance`. This restores what it loses.
import type { EventLoopUtilityFunction } from 'node:perf_hooks';

declare global {
  interface Performance {
    eventLoopUtilization: EventLoopUtilityFunction;
  }
}
