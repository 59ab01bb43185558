// What tells the file or page at a URL from others, without the parts that change while it stays the same: a
// cache-busting query, a signature, a session or a CDN's host.

const MAX_TARGET_LENGTH = 500;
const MAX_URL_LENGTH = 4000;
const PICTURE_TYPES = 'avif|bmp|gif|heic|jpe?g|jxl|png|svg|tiff?|webp';
const FILE_TYPES = `${PICTURE_TYPES}|pdf|docx?|xlsx?|pptx?|od[tsp]|csv|epub|zip|gz|bz2|xz|7z|rar|dmg|exe|msi|apk|deb|rpm|iso|mp[34]|m4a|mov|ogg|wav|webm`;
const PICTURE = new RegExp(String.raw`\.(?:${PICTURE_TYPES})(?:$|[?#&])`, 'i');
const FILE = new RegExp(String.raw`^[^?#]*\.(?:${FILE_TYPES})(?:$|[?#])`, 'i');
/** A picture in another format or size is the same picture. */
const PICTURE_ENDING = new RegExp(String.raw`(?:[-_]\d+x\d*|@\dx|-scaled)*(?:\.(?:${PICTURE_TYPES}))+$`, 'i');
const PARTS = /^(?:(?:https?:)?\/\/(?:[^/?#@]*@)?(?:www\.)?([^/?#]*))?([^?#]*)(?:\?([^#]*))?/i;
/** A file with such a name is told from others by its folder. */
const PLAIN_NAME =
  /^(?:\d{0,4}|\w{0,3}default|image|img|photo|picture|cover|hero|original|full|large|medium|small|thumb(?:nail)?|public|file|download|index)(?:\.\w+)?$/i;
const PASSING_PARAM =
  /^(?:utm_.*|x-(?:amz|goog)-.*|_.*|.*(?:token|nonce|sess(?:ion)?(?:id)?|clid|signature|expires?|hash)|sid|sig|s[eptrv]|exp|hmac|policy|key-pair-id|awsaccesskeyid|itok|ver|version|rev|cb|cache.*|nocache|bust|rand(?:om)?|ts|time(?:stamp)?|ref|return.*|redirect.*)$/i;
const PICTURE_PARAM = /^(?:[whqstv]|width|height|size|quality|fit|crop|auto|format|fm|dpr|dpl)$/i;
const ID_PARAM = /id$/i;
/** A time in seconds or milliseconds, or a long run of random letters. */
const PASSING_VALUE = /^(?:1\d{9}(?:\d{3})?|(?=.*\d)(?=.*[a-z])[a-z\d%=]{20,})$/i;

export const namesFile = (href: string): boolean => FILE.test(href);
export const namesPicture = (href: string): boolean => PICTURE.test(href);

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A CDN puts its own folders before a file's, so only those count that the name needs, or that are an id or a date. */
function nameOfFile(path: string): string {
  const folders = path.split('/');
  const parts = [(folders.pop() ?? '').replace(PICTURE_ENDING, '')];
  if (PLAIN_NAME.test(parts[0] as string)) parts.unshift(folders.pop() ?? '');
  while (/^\d{1,8}$/.test(folders.at(-1) ?? '')) parts.unshift(folders.pop() as string);
  return parts.join('/');
}

function isLasting(param: string, isPicture: boolean): boolean {
  const [name = '', value] = param.split('=', 2);
  if (PASSING_PARAM.test(name) || (isPicture && PICTURE_PARAM.test(name))) return false;
  // On a video's page `v` is its id, and elsewhere a version.
  if (name === 'v' && /^[\d.]*$/.test(value ?? '')) return false;
  return name !== '' && (ID_PARAM.test(name) || !PASSING_VALUE.test(value ?? name));
}

function wholeTargetOf(url: string, isPicture: boolean, ownHost: string): string {
  const [, host = '', written = '', query] = PARTS.exec(url) ?? [];
  const path = (written.includes('%') ? decoded(written) : written).replace(/;\w*(?:sess|sid)\w*=.*/i, '');
  const params = query?.split('&') ?? [];
  // A service that resizes pictures names the original in its query.
  const original = isPicture ? params.map(decoded).find((param) => PICTURE.test(param)) : undefined;
  if (FILE.test(path)) return nameOfFile(path);
  if (original) return nameOfFile(original.slice(original.indexOf('=') + 1).replace(/[?#].*/, ''));

  const lasting = params.filter((param) => isLasting(param, isPicture)).sort();
  const bare = isPicture ? nameOfFile(path) : path.replace(/^[./]+/, '').replace(/(?<!\/)\/+$/, '');
  const isElsewhere = !isPicture && host !== '' && host.toLowerCase() !== ownHost;
  return `${isElsewhere ? `${host.toLowerCase()}/` : ''}${bare}${lasting.length > 0 ? `?${lasting.join('&')}` : ''}`;
}

/** `url` is as it is written, and may be a picture's `srcset`. `ownHost` has no `www.`. */
export function targetOf(url: string, isPicture: boolean, ownHost: string): string {
  const trimmed = url.slice(0, MAX_URL_LENGTH).trim();
  const first = isPicture ? trimmed.replace(/\s+[\d.]+[wx](?:,.*)?$/s, '') : trimmed;
  return wholeTargetOf(first, isPicture, ownHost).slice(-MAX_TARGET_LENGTH);
}
