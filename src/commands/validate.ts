// The strict check of a sitemap and its parts.
import { withConnection } from '../fetch/connection.ts';
import { planRequests, withoutLogin } from '../fetch/request-plan.ts';
import { type InputContext, nameOfInput, readInput, urlNamedBy } from '../import/file-or-url.ts';
import { interruptible } from '../model/context.ts';
import { usageError } from '../model/errors.ts';
import type { Problem } from '../model/problem.ts';
import type { RequestSettings } from '../settings/options.ts';
import { type CheckedFile, resultOf } from '../sitemap/validate/file-check.ts';
import { checkLocal } from '../sitemap/validate/local.ts';
import { checkRemote } from '../sitemap/validate/remote.ts';

export type { CheckedFile };

export interface Validation {
  valid: boolean;
  /** `errors` and `warnings` count every repeat of a problem. */
  errors: number;
  warnings: number;
  files: CheckedFile[];
}

export async function runValidate(
  source: string,
  settings: RequestSettings & { sitemapBase?: string },
  context: InputContext,
): Promise<Validation> {
  if (source === '') throw usageError("Give a sitemap's path or URL.");
  const url = urlNamedBy(source);
  const checks = await interruptible(context, () =>
    url
      ? withConnection(url.origin, planRequests(settings, context.env, url), context.signal, ({ download, signal }) =>
          checkRemote(withoutLogin(url), download, signal),
        )
      : checkLocal(source, settings.sitemapBase, { read: (path) => readInput(path, context), nameOf: nameOfInput }),
  );
  const files = checks.map(resultOf);
  const total = (severity: Problem['severity']): number =>
    files
      .flatMap(({ problems }) => problems)
      .reduce((sum, each) => sum + (each.severity === severity ? each.count : 0), 0);
  return { valid: total('error') === 0, errors: total('error'), warnings: total('warning'), files };
}
