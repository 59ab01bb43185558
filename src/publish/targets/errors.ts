// Describes upload errors, and tells transient ones from permanent ones. None carries a `cause`, since a
// library's error may hold a secret.
import { codeOf, messageOf, SitetrawlError } from '../../model/errors.ts';
import { shorten } from '../../model/text.ts';

/** An error that may not recur on a new connection. */
export class TransientError extends SitetrawlError {
  constructor(message: string) {
    super('failed', message);
  }
}

/** Text from a server or a library, made safe for a message: one line, no control characters and no secret. */
export function quote(text: string, ...secrets: (string | undefined)[]): string {
  const hidden = secrets.reduce<string>((rest, secret) => (secret ? rest.replaceAll(secret, '***') : rest), text);
  return shorten(hidden.replace(/\p{Cc}/gu, ' ')).replace(/\.$/, '');
}

export const NO_ANSWER = 'the server stopped answering. Check the port and any firewall, or raise --timeout';
const CONNECTION_LOST = 'the connection was cut. Try again later';
const NETWORK_CAUSES: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused. Check the host, the port and the protocol',
  ENOTFOUND: 'there is no such host. Check its spelling',
  EAI_AGAIN: 'the host could not be looked up. Check its spelling and the network',
  EHOSTUNREACH: 'the host cannot be reached. Check the network',
  ENETUNREACH: 'the host cannot be reached. Check the network',
  ETIMEDOUT: NO_ANSWER,
  ECONNRESET: CONNECTION_LOST,
  EPIPE: CONNECTION_LOST,
};

export function networkError(doing: string, error: unknown, secret?: string): SitetrawlError {
  const said = messageOf(error);
  const cause =
    NETWORK_CAUSES[codeOf(error)] ??
    (/timeout|timed out/i.test(said) ? NO_ANSWER : `the connection failed (${quote(said, secret)}). Try again later`);
  const message = `Could not ${doing}: ${cause}.`;
  return codeOf(error) === 'ENOTFOUND' ? new SitetrawlError('failed', message) : new TransientError(message);
}
