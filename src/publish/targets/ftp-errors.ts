import { FTPError } from 'basic-ftp';
import { CHAIN_ADVICE, INCOMPLETE_CHAIN } from '../../fetch/network.ts';
import { codeOf, failure, messageOf, type SitetrawlError } from '../../model/errors.ts';
import { networkError, quote, TransientError } from './errors.ts';

const CERTIFICATE_ERROR = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY|INVALID_CA/;

function adviceOn({ code, message }: FTPError, isLogin: boolean): string {
  if (code === 452 || code === 552) return 'Free some space on the server.';
  if (code === 425) return "Check that no firewall blocks the server's passive ports.";
  if (code < 500) return 'Try again later.';
  if (!isLogin) return 'Check the folder, and that this user may read, write, rename and delete in it.';
  if (code >= 500 && code <= 504) return 'If the server does not offer TLS, use sftp://, or ftp:// as a last resort.';
  if (/TLS|SSL|encrypt/i.test(message)) return 'If the server demands TLS, use ftps://.';
  return 'Check the user name and SITETRAWL_UPLOAD_PASSWORD.';
}

export function ftpError(doing: string, error: unknown, password?: string): SitetrawlError {
  const said = quote(messageOf(error), password);
  if (error instanceof FTPError) {
    const message = `Could not ${doing}: the server said "${said}". ${adviceOn(error, doing.startsWith('log in'))}`;
    return error.code < 500 ? new TransientError(message) : failure(message);
  }
  if (INCOMPLETE_CHAIN.test(codeOf(error)))
    return failure(
      `Could not ${doing}: the server's certificate is not trusted, as its chain is incomplete. ${CHAIN_ADVICE}`,
    );
  if (CERTIFICATE_ERROR.test(codeOf(error))) {
    return failure(
      `Could not ${doing}: the server's certificate is not trusted (${said}). Use the host name that it was issued for, or give its issuer with --ca.`,
    );
  }
  return networkError(doing, error, password);
}
