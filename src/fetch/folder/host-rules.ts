// Reads the files in which a folder tells its host what to do, and says what is wrong with them or is not read.
import { readFileSync, statSync } from 'node:fs';
import { unescape as decodeLoosely } from 'node:querystring';
import { describeFileError, usageError } from '../../model/errors.ts';
import { MIB } from '../../model/limits.ts';
import { counted, joinWords } from '../../model/text.ts';
import { decodeFile } from '../../text/text-decoder.ts';
import { HeaderRules } from './headers-file.ts';
import { type HostName, traitsOf } from './hosts.ts';
import { RedirectRules } from './redirects-file.ts';
import type { RuleContext } from './rule-pattern.ts';
import { fileOnDisk, type SiteFolder } from './site-folder.ts';
import { fileAt } from './static-routes.ts';

export interface HostRules {
  redirects: RedirectRules;
  headers: HeaderRules;
  warnings: string[];
  notices: string[];
}

export const RULE_FILES = ['/_redirects', '/_headers'];
const OTHER_RULE_FILES =
  /\/\.htaccess$|^\/(?:netlify\.toml|(?:vercel|firebase|serve|staticwebapp\.config)\.json|web\.config|nginx\.conf|_worker\.js|_(?:redirects|headers)\.txt)$/i;
const MAX_FILE_BYTES = 16 * MIB;
const MAX_LINES_NAMED = 10;

function textOf(folder: SiteFolder, name: string): string {
  if (!folder.files.has(name)) return '';
  const path = fileOnDisk(folder, name);
  if (statSync(path).size > MAX_FILE_BYTES)
    throw usageError(`${path} is over the limit of ${MAX_FILE_BYTES / MIB} MiB. Replace runs of rules with a *.`);
  try {
    return decodeFile(readFileSync(path));
  } catch (error) {
    throw usageError(`Cannot read ${path}: ${describeFileError(error)}. Correct that, and run again.`);
  }
}

function unreadNotice(folder: SiteFolder, readsRuleFiles: boolean): string[] {
  const unread = [...folder.files].filter(
    (file) => OTHER_RULE_FILES.test(file) || (!readsRuleFiles && RULE_FILES.includes(file)),
  );
  const names = [...new Set(unread.map((file) => file.slice(file.lastIndexOf('/') + 1)))];
  if (names.length === 0) return [];
  const read = readsRuleFiles ? 'Only _redirects and _headers are' : 'GitHub Pages reads none either';
  return [
    `The host rules in ${joinWords(names, 'and')} are not read. ${read}, so a link that only such a rule answers counts as broken.`,
  ];
}

/** The hosts disagree on a rule whose path is also a file's. */
function shadowNotice(folder: SiteFolder, { all }: RedirectRules, mountPath: string): string[] {
  const fileOf = (path: string): string | undefined =>
    fileAt(folder, decodeLoosely(path.slice(mountPath.length)) || '/');
  const shadowed = all.find(({ pattern: { literal }, to, isForced, conditions, params }) => {
    const file = literal !== undefined && !isForced && conditions.length + params.length === 0 && fileOf(literal);
    return file && file !== fileOf(to);
  });
  if (!shadowed) return [];
  return [
    `_redirects, line ${shadowed.line}: a file has that path, and wins as on Netlify. For the rule to win, end its status with ! or add --static-host cloudflare.`,
  ];
}

export function readHostRules(folder: SiteFolder, mountPath: string, hostName: HostName | undefined): HostRules {
  const { dialect } = traitsOf(hostName);
  const problems: string[] = [];
  const sourceOf = (name: string): [string, RuleContext] => [
    dialect ? textOf(folder, `/${name}`) : '',
    {
      dialect: dialect ?? 'netlify',
      mountPath,
      reject: (line, problem) => void problems.push(`${name}, line ${line} is passed over: ${problem}.`),
    },
  ];
  const redirects = new RedirectRules(...sourceOf('_redirects'));
  const headers = new HeaderRules(...sourceOf('_headers'));
  const more = problems.length - MAX_LINES_NAMED;
  return {
    redirects,
    headers,
    warnings: [
      ...problems.slice(0, MAX_LINES_NAMED),
      ...(more > 0 ? [`${counted(more, 'more line')} passed over.`] : []),
    ],
    notices: [
      ...unreadNotice(folder, dialect !== undefined),
      ...(hostName ? [] : shadowNotice(folder, redirects, mountPath)),
    ],
  };
}
