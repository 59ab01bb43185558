import { askStatus, type EngineStatus } from '../../commands/status.ts';
import type { SitemapStatus } from '../../model/engines.ts';
import { EXIT } from '../../model/exit-codes.ts';
import { counted } from '../../model/text.ts';
import { STATUS_OPTIONS } from '../../settings/options.ts';
import type { Invocation } from '../command.ts';
import { settingsForUrl } from '../settings.ts';
import { type Line, line, print, printError, printJson } from '../terminal.ts';

const minuteOf = (time: string): string => `${time.slice(0, 16).replace('T', ' ')} UTC`;

function sitemapLines({ url, state, submittedAt, readAt, urls, errors, warnings }: SitemapStatus): Line[] {
  const counts = Object.entries({ URL: urls, error: errors, warning: warnings }).flatMap(([noun, count]) =>
    count === undefined ? [] : counted(count, noun),
  );
  const times = [
    readAt ? `last read ${minuteOf(readAt)}` : 'not read yet',
    ...(submittedAt ? [`submitted ${minuteOf(submittedAt)}`] : []),
  ];
  return [`  ${url}`, [errors ? 'red' : 'green', `    ${[state, ...counts].join(', ')}`], `    ${times.join(', ')}`];
}

function engineLines({ engine, sitemaps }: EngineStatus): Line[] {
  const none = `  No sitemap has been submitted. Send one with --submit ${engine}.`;
  return [
    line(['bold', engine === 'google' ? 'Google' : 'Bing']),
    ...(sitemaps.length === 0 ? [none] : sitemaps.flatMap(sitemapLines)),
  ];
}

export async function run(invocation: Invocation): Promise<number> {
  const [url = ''] = invocation.args;
  const result = await askStatus(url, await settingsForUrl(STATUS_OPTIONS, url, invocation), invocation.context);
  const answered = result.engines.filter(({ error }) => error === undefined);
  const hasErrors = answered.some(({ sitemaps }) => sitemaps.some(({ errors }) => errors));
  if (invocation.json) printJson(result);
  else if (!invocation.quiet || hasErrors) print(answered.flatMap(engineLines));
  for (const { error } of result.engines) if (error) printError(error);
  return answered.length === result.engines.length ? EXIT.done : EXIT.failed;
}
