// The overview's style and script. The colours and the type are the audit report's.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { PACKAGE_ROOT } from '../../model/product.ts';
import { SCRIPT } from './script.ts';
import { STYLE } from './style.ts';

const SHARED_STYLES = ['base', 'media'];

/** A browser hashes the text with its line ends made `\n`. */
const readStyle = (name: string): string =>
  readFileSync(new URL(`dist/report/styles/${name}.css`, PACKAGE_ROOT), 'utf8').replaceAll('\r\n', '\n');

const hashSource = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** `policy` lets the page use this style and this script, and nothing else. */
export function loadOverviewAssets(): { style: string; script: string; policy: string } {
  const style = SHARED_STYLES.map(readStyle).join('') + STYLE;
  const policy = `default-src 'none'; style-src ${hashSource(style)}; script-src ${hashSource(SCRIPT)}; base-uri 'none'; form-action 'none'`;
  return { style, script: SCRIPT, policy };
}
