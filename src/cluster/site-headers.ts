import { usageError } from '../model/errors.ts';

/** The worker's values for the headers that a site needs, and no others. */
export function headersFor(origin: string, names: string[], own: Record<string, string>): Record<string, string> {
  const missing = names.find((name) => !Object.hasOwn(own, name));
  if (missing === undefined) return Object.fromEntries(Object.entries(own).filter(([name]) => names.includes(name)));
  const [need, means] =
    missing === 'authorization'
      ? ['a login', '--auth (or an Authorization --header), SITETRAWL_AUTH']
      : [`the header ${missing}`, '--header, SITETRAWL_HEADER'];
  throw usageError(
    `${origin} needs ${need}, and secrets do not travel through the queue. Give it to every worker with ${means} or --config.`,
  );
}
