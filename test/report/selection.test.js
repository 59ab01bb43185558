import { expect, test } from 'vitest';
import { pageTable } from '../../src/report/html/page-table.ts';
import { selectPages } from '../../src/report/html/selection.ts';
import { sampleAudit } from './sample-audit.js';

test('a table that cannot hold every page keeps those with faults, and says so', () => {
  const data = sampleAudit(100);
  const selection = selectPages(data, { pages: 20, findings: 10 });
  const urls = data
    .pages()
    .filter(selection.chooser())
    .map(({ url }) => url);
  expect(urls).toHaveLength(20);
  expect(urls).toEqual(expect.arrayContaining(data.findings().map(({ url }) => url)));
  expect(pageTable(selection, false).source).toMatch(/leaves out 80\..*the 5 least urgent/s);
  const worst = data.pages().filter(selectPages(data, { pages: 5, findings: 10 }).chooser());
  expect(worst.map(({ status }) => status)).toEqual(Array(5).fill(404));
});
