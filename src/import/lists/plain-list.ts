// A list with one URL on each line.
import { LineSplitter } from '../../text/lines.ts';
import { looksLikeUrl, unwrapped } from './addresses.ts';
import { isHeader, isValue } from './columns.ts';
import { errorAt, type ListRecord, type Notes, quoted } from './record.ts';

const BULLET = /^(?:[-*•]|\d{1,7}[.)])\s+/;
const MAX_TITLE_LINES = 20;

/** With `isOneUrlPerLine`, the user has said that each line is one URL, whatever it holds. */
export async function* plainListRecords(
  texts: AsyncIterable<string>,
  label: string,
  notes: Notes,
  isOneUrlPerLine: boolean,
): AsyncGenerator<ListRecord[]> {
  const batch: ListRecord[] = [];
  let titlesLeft = MAX_TITLE_LINES;
  const splitter = new LineSplitter((written, line) => {
    // Old editors end a file with Ctrl-Z.
    const text = written.replace('\x1a', '').trim();
    if (/^(?:#|```|\/\/\s|[\s,;]*$)/.test(text)) return;
    const bare = (text.split(/\s#/, 1)[0] ?? '').replace(BULLET, '').trim();
    const url = unwrapped(bare);
    const record = { label, line, url };
    if (titlesLeft > 0 && !looksLikeUrl(url) && !/^\S*:\/\//.test(url)) {
      titlesLeft--;
      notes.add('title', record, () => `skipped ${quoted(text)} as a ${isHeader([text]) ? 'header' : 'title'}`);
      return;
    }
    titlesLeft = 0;
    if (!isOneUrlPerLine && url === bare && looksLikeUrl(url)) checkIsOneUrl(record, notes);
    batch.push(record);
  });
  for await (const text of texts) {
    splitter.write(text);
    yield batch.splice(0);
  }
  splitter.end();
  yield batch;
}

function checkIsOneUrl(record: ListRecord, notes: Notes): void {
  const { url } = record;
  if (/\s/.test(url) && !/^[^,;]*\.[a-z]{3,4}$/i.test(url))
    throw errorAt(
      record,
      `${quoted(url)} has a space, so it may be more than a URL. Remove what follows the URL, or pass --read-as list if it is all one.`,
    );
  const cells = url.split(/[,;|]/);
  if (cells.length === 1) return;
  if (cells.at(-1) === '' || (!url.includes('?') && cells.slice(1).some(isValue)))
    throw errorAt(record, `${quoted(url)} could be one URL or a row of a table. Pass --read-as list or --read-as csv.`);
  notes.add('separator', record, () => `kept ${quoted(url)} whole; if it has columns, pass --read-as csv`);
}
