import { firstHeader, type Reply } from '../../model/reply.ts';
import { quote } from './errors.ts';

const MAX_ERROR_BYTES = 8192;
const BAD_TOKEN = 'the session token is wrong or has expired. Renew AWS_SESSION_TOKEN';

const CAUSES = new Map([
  ['InvalidAccessKeyId', 'the access key is not known there. Check AWS_ACCESS_KEY_ID and the endpoint'],
  ['SignatureDoesNotMatch', 'the signature was refused. Check AWS_SECRET_ACCESS_KEY'],
  ['ExpiredToken', BAD_TOKEN],
  ['InvalidToken', BAD_TOKEN],
  ['NoSuchBucket', 'there is no such bucket. Check its name, or create it'],
  [
    'AccessControlListNotSupported',
    "the bucket has ACLs turned off. Drop --s3-acl, and let the bucket's policy allow reading",
  ],
  ['RequestTimeTooSkewed', "this machine's clock is too far from the server's. Set it right"],
]);

const RIGHTS: Record<string, string> = {
  GET: 's3:GetObject, and s3:ListBucket so that a missing file can be told from a forbidden one',
  PUT: 's3:PutObject',
  DELETE: 's3:DeleteObject',
};

const fieldOf = ({ body }: Reply, name: string): string =>
  new RegExp(`<${name}>([^<]*)<`).exec(body.toString('utf8', 0, MAX_ERROR_BYTES))?.[1] ?? '';

export const errorCodeOf = (reply: Reply): string => (reply.status < 300 ? '' : fieldOf(reply, 'Code'));

/** The cause of a refusal, and the next step. */
export function describeS3Error(
  reply: Reply,
  { method, setsAcl }: { method: string; setsAcl: boolean },
  region: string,
  secrets: (string | undefined)[],
): string {
  const { status, headers } = reply;
  const code = errorCodeOf(reply);
  const trueRegion = quote(firstHeader(headers, 'x-amz-bucket-region') ?? fieldOf(reply, 'Region'), ...secrets);
  if (status <= 400 && trueRegion && trueRegion !== region) {
    return `the bucket is in ${trueRegion}, not ${region}. Set AWS_REGION=${trueRegion}`;
  }
  if (status < 400) return 'the bucket is at another address. Check AWS_REGION and the endpoint';
  const cause = CAUSES.get(code);
  if (cause) return cause;
  if (status === 403 && setsAcl)
    return 'access was denied. The key needs s3:PutObject and s3:PutObjectAcl, and the bucket must not block public ACLs';
  if (status === 403) return `access was denied. The key needs ${RIGHTS[method]}`;
  const said = quote(`${status} ${code} ${fieldOf(reply, 'Message')}`, ...secrets);
  const isBusy = status === 429 || status >= 500;
  return `the server said "${said}". ${isBusy ? 'Try again later' : 'Check the bucket, the keys and the endpoint'}`;
}
