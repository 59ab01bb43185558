// The sites that are crawled.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathOf, scratch, serve } from './processes.mjs';

/** Serves a folder with nginx. `directives` go in its `http` block. */
export async function serveFolder(root, directives = 'access_log off;') {
  const folder = scratch();
  const port = await serve((port) => {
    const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
      .map((name) => `${name}_temp_path ${folder};`)
      .join(' ');
    const http = `include /etc/nginx/mime.types; ${directives} sendfile on; ${paths} server { listen 127.0.0.1:${port}; root ${root}; }`;
    writeFileSync(
      join(folder, 'nginx.conf'),
      `daemon off; master_process off; pid ${folder}/pid; events {} http { ${http} }`,
    );
    return ['nginx', '-c', join(folder, 'nginx.conf'), '-e', join(folder, 'errors')];
  });
  return `http://127.0.0.1:${port}/`;
}

/** Serves the documentation of a Debian package with nginx. */
export function serveDocs(root, debianPackage) {
  if (!existsSync(root)) throw new Error(`This needs the Debian packages nginx and ${debianPackage}.`);
  return serveFolder(root);
}

/** Serves a generated site. generated-site.mjs lists the settings. */
export async function serveGenerated(settings) {
  const port = await serve((port) => [
    process.execPath,
    pathOf('lib/generated-site.mjs'),
    JSON.stringify({ ...settings, port }),
  ]);
  return `${settings.tls ? 'https' : 'http'}://127.0.0.1:${port}/`;
}
