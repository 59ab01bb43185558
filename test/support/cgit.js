// A real cgit from Debian's package, run as a CGI program over repositories that the test makes.
import { execFile, execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { serveSite } from './site.js';
import { findProgram } from './workspace.js';

const PROGRAM = '/usr/lib/cgit/cgit.cgi';
const DAY_MS = 86_400_000;

export const HAS_CGIT = existsSync(PROGRAM) && Boolean(findProgram('git'));

/** Makes a commit of each `{ subject, body, additions }`, which appends text to files, and gives the commits' ids. */
export function createRepository(folder, commits) {
  mkdirSync(folder, { recursive: true });
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const author = ['-c', 'user.name=Ann', '-c', 'user.email=ann@example.com'];
  const git = (...args) => execFileSync('git', [...author, ...args], { cwd: folder, env, encoding: 'utf8' }).trim();
  git('init', '--initial-branch=main');
  return commits.map(({ subject, body, additions }, day) => {
    for (const [path, text] of Object.entries(additions)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      appendFileSync(join(folder, path), text);
    }
    // Fixed dates give the same ids in every run.
    env.GIT_AUTHOR_DATE = env.GIT_COMMITTER_DATE = new Date(Date.UTC(2020, 0, 1) + day * DAY_MS).toISOString();
    git('add', '.');
    git('commit', '-m', subject, '-m', body);
    return git('rev-parse', 'HEAD');
  });
}

function parseCgiReply(bytes) {
  const end = bytes.indexOf('\n\n');
  const fields = bytes.toString('latin1', 0, end).matchAll(/^(.+?): (.*)$/gm);
  const { status = '200', ...headers } = Object.fromEntries(
    [...fields].map(([, name, value]) => [name.toLowerCase(), value]),
  );
  return { status: Number.parseInt(status, 10), headers, body: bytes.subarray(end + 2) };
}

/** Serves the repositories that have these `names` in `folder`, until the test ends. */
export function serveCgit(folder, names) {
  const config = join(folder, 'cgitrc');
  const settings = [
    'virtual-root=/',
    'enable-blame=1',
    // By default every page says nofollow, which would end the crawl at the first.
    'robots=index, follow',
    ...names.flatMap((name) => [`repo.url=${name}`, `repo.path=${join(folder, name, '.git')}`]),
  ];
  writeFileSync(config, `${settings.join('\n')}\n`);

  async function answer(request) {
    const [path, query = ''] = request.url.split(/\?(.*)/);
    const env = {
      CGIT_CONFIG: config,
      HTTP_HOST: request.headers.host,
      REQUEST_METHOD: request.method,
      PATH_INFO: decodeURIComponent(path),
      QUERY_STRING: query,
    };
    const { stdout } = await promisify(execFile)(PROGRAM, { env, encoding: 'buffer' });
    return parseCgiReply(stdout);
  }
  return serveSite({ '*': answer });
}
