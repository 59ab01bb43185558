import { expect, test } from 'vitest';
import { scanHtml } from '../../src/page/html/scanner.ts';
import { looksLikeShell } from '../../src/page/shell.ts';

const SCRIPT = '<script src=app.js></script>';

test.each([
  ['an empty mount point', `<noscript>Enable JavaScript</noscript><div id=root></div>${SCRIPT}`, true],
  ['a placeholder', `<app-root>Loading</app-root><a href=/a>a</a>${SCRIPT}`, true],
  ['only a module', '<script type=" module "></script>', true],
  ['only a typed script', '<script type=text/javascript></script>', true],
  ['no script', '<div id=root></div>', false],
  ['only data', '<div id=root></div><script type=application/ld+json>{}</script>', false],
  ['a page rendered on the server', `<div id=root><h1>Hello</h1></div>${SCRIPT}`, false],
  ['a short page with links', `<a href=/a>Next</a>${SCRIPT}`, false],
  ['a widget in an article', `<div id=app></div>${'word '.repeat(200)}${SCRIPT}`, false],
])('%s', (_, html, isShell) => expect(looksLikeShell(scanHtml(Buffer.from(html)))).toBe(isShell));
