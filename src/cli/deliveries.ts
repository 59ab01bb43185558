import { EXIT } from '../model/exit-codes.ts';
import type { Delivery } from '../model/result.ts';
import { type Line, line, printError } from './terminal.ts';

export const deliveryLines = (deliveries: Delivery[] = []): Line[] =>
  deliveries.map(({ target, ok, message }) =>
    line(ok ? ['green', 'ok     '] : ['red', 'failed '], target, ok ? `: ${message}` : ''),
  );

/** Prints each failure, and gives the exit status that they amount to. */
export function reportFailures(deliveries: Delivery[] = [], prefix = ''): number {
  const failures = deliveries.filter(({ ok }) => !ok);
  for (const { target, message } of failures)
    printError(
      `${prefix}${message.includes(target) ? '' : `${target}: `}${message} What failed goes out with the next run.`,
    );
  return failures.length > 0 ? EXIT.unpublished : EXIT.done;
}
