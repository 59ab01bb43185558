// A real WordPress from Debian's packages, on MariaDB and PHP's own web server.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { findProgram, until } from './workspace.js';

const SOURCE = '/usr/share/wordpress';
const THEMES = ['twentytwentyone', 'twentytwentythree'];
const SERVER = findProgram('mariadbd');

export const HAS_WORDPRESS =
  Boolean(SERVER && findProgram('php')) && THEMES.every((theme) => existsSync(`${SOURCE}/wp-content/themes/${theme}`));

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

function startUntilTestEnds(program, args) {
  const child = spawn(program, args, { stdio: 'ignore' });
  const ended = new Promise((resolve) => child.on('close', resolve));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });
}

async function startDatabase(folder) {
  const socket = join(folder, 'mysql.sock');
  mkdirSync(join(folder, 'data'));
  const storage = ['--skip-innodb', '--default-storage-engine=Aria', `--datadir=${folder}/data`];
  const access = ['--skip-networking', '--skip-grant-tables', `--socket=${socket}`, `--user=${userInfo().username}`];
  startUntilTestEnds(SERVER, ['--no-defaults', ...storage, ...access]);
  await until(() => spawnSync('mariadb', ['--no-defaults', '-S', socket, '-e', 'CREATE DATABASE blog']).status === 0);
  return socket;
}

/** Installs an empty blog in `folder`. `php` runs code inside it, and gives what that prints. */
export async function startWordpress(folder) {
  const root = join(folder, 'site');
  const host = `127.0.0.1:${await freePort()}`;
  const socket = await startDatabase(folder);
  cpSync(SOURCE, root, { recursive: true, dereference: true, filter: (path) => !path.endsWith('.htaccess') });
  const constants = {
    DB_NAME: 'blog',
    DB_USER: 'blog',
    DB_PASSWORD: '',
    DB_HOST: `localhost:${socket}`,
    WP_HOME: `http://${host}`,
    WP_SITEURL: `http://${host}`,
    WP_HTTP_BLOCK_EXTERNAL: true,
    DISABLE_WP_CRON: true,
  };
  const definitions = Object.entries(constants).map(([name, value]) => `define('${name}', ${JSON.stringify(value)});`);
  writeFileSync(
    join(root, 'wp-config.php'),
    `<?php ${definitions.join(' ')} $table_prefix = 'wp_'; require ABSPATH . 'wp-settings.php';`,
  );

  function php(code, before = '') {
    const load = `$_SERVER['HTTP_HOST'] = '${host}'; ${before} require '${root}/wp-load.php';`;
    return execFileSync('php', ['-r', `${load} ${code}`], { encoding: 'utf8' });
  }
  php(
    `require ABSPATH . 'wp-admin/includes/upgrade.php';
    add_filter('pre_http_request', fn () => new WP_Error('no network'));
    wp_install('Test blog', 'owner', 'owner@example.com', true);
    update_option('permalink_structure', '/%postname%/');
    switch_theme('${THEMES[0]}');`,
    "define('WP_INSTALLING', true); function wp_mail() {}",
  );
  php('wp_delete_post(1, true); wp_delete_post(2, true); flush_rewrite_rules(false);');

  startUntilTestEnds('php', ['-d', 'opcache.enable_cli=1', '-S', host, '-t', root]);
  await until(() => fetch(`http://${host}/wp-includes/version.php`).then(Boolean, () => false));
  return { origin: `http://${host}`, php, otherTheme: THEMES[1] };
}
