// The options of the commands that work on files, with no crawl.
import { parseHttpUrl } from '../url/normalise.ts';
import { choice, text } from './kinds.ts';
import { option } from './option.ts';

const hostOrOrigin = text('HOST', 'a host such as www.example.com, with or without https://', (value) => {
  const hasScheme = value.includes('://');
  const url = parseHttpUrl(hasScheme ? value : `https://${value}`);
  if (!url || url.href !== `${url.origin}/`) return undefined;
  return hasScheme ? url.origin : url.host;
});

const encodingName = text('NAME', 'the name of an encoding, such as windows-1251 or shift_jis', (label) => {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
});

export const ENCODING_OPTIONS = {
  encoding: option(encodingName, 'The encoding of a text file that is not UTF-8, such as windows-1251'),
};

export const LIST_OPTIONS = {
  ...ENCODING_OPTIONS,
  dateOrder: option(choice(['dmy', 'mdy']), 'How to read a date such as 03/04/2024'),
  host: option(hostOrOrigin, "List only this host's URLs; with a scheme, only that scheme's too"),
  readAs: option(choice(['list', 'csv']), 'Whether commas and semicolons belong to the URLs or separate columns'),
};

export const ROBOTS_OPTIONS = {
  agent: option(text('NAME', "a crawler's name, such as Googlebot"), 'The crawler to answer for', 'sitetrawl'),
};
