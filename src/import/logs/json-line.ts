// nginx logs with one JSON object a line, whose keys are named after nginx's variables.
import { parseLogTime } from '../../text/dates.ts';
import { type LoggedRequest, parseStatus, splitRequestLine } from './request.ts';

export function parseJsonLine(line: string): LoggedRequest | undefined {
  let record: Record<string, unknown>;
  try {
    record = JSON.parse(line);
  } catch {
    return undefined;
  }
  const get = (...keys: string[]): string | undefined =>
    keys
      .map((key) => record[key])
      .find((value) => typeof value === 'string' || typeof value === 'number')
      ?.toString();
  const request = get('request');
  const [method = get('request_method', 'method'), lineTarget] = splitRequestLine(request ?? '');
  const target = lineTarget ?? get('request_uri', 'uri', 'path', 'request');
  const status = parseStatus(get('status'));
  if (status === undefined || target === undefined || (method ?? request) === undefined) return undefined;
  const query = get('args', 'query_string');
  return {
    method,
    target: query && query !== '-' && !target.includes('?') ? `${target}?${query}` : target,
    status,
    agent: get('http_user_agent', 'user_agent', 'agent'),
    host: get('host', 'http_host', 'server_name', 'vhost'),
    timeMs: parseLogTime(get('time_iso8601', 'time_local', 'time', 'timestamp', '@timestamp') ?? ''),
  };
}
