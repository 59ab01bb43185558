// The W3C extended format, which IIS writes. A `#Fields` line names the columns of the lines below it.
import { type LoggedRequest, parseLogTime, parseStatus } from './request.ts';

const splitWords = (text: string): string[] => text.trim().split(/[ \t]+/);

/** The reader of the lines that follow `#Fields: names`. */
export function w3cLineParser(names: string): (line: string) => LoggedRequest | undefined {
  const fields = splitWords(names.toLowerCase());
  const columns = new Map(fields.map((name, column) => [name, column]));
  return (line) => {
    const values = splitWords(line);
    if (values.length !== fields.length) return undefined;
    const get = (name: string): string | undefined => values[columns.get(name) ?? -1];
    const status = parseStatus(get('sc-status'));
    const stem = get('cs-uri-stem') ?? get('cs-uri');
    if (status === undefined || stem === undefined) return undefined;
    const query = get('cs-uri-query') ?? '-';
    return {
      method: get('cs-method') ?? 'GET',
      target: query === '-' ? stem : `${stem}?${query}`,
      status,
      agent: get('cs(user-agent)')?.replace(/\+|%20/g, ' '),
      host: get('x-host-header') ?? get('cs-host') ?? get('cs(host)'),
      timeMs: parseLogTime(`${get('date')} ${get('time') ?? '00:00:00'}`),
    };
  };
}
