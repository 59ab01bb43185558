import { quoted } from '../../model/problem-list.ts';
import { formatCount } from '../../model/text.ts';
import type { XmlNode } from '../read/events.ts';
import { requireFields, valueIn, warnOfRetired } from './extension-fields.ts';
import { type CheckContext, checkDate, checkUrl, isDecimalIn } from './values.ts';

const MAX_TAGS = 32;
const MAX_LENGTHS = new Map([
  ['title', 100],
  ['description', 2048],
  ['uploader', 255],
]);
const RANGES = new Map<string, [number, number]>([
  ['duration', [1, 28_800]],
  ['rating', [0, 5]],
]);

function checkField({ name, line, text, attributes }: XmlNode, pageLoc: string, context: CheckContext): void {
  const { problems } = context;
  const value = text.trim();
  if (value === '') return;
  if (name === 'thumbnail_loc') checkUrl(value, `video:${name}`, line, problems);
  if (name === 'content_loc' || name === 'player_loc') {
    // A video file may also be fetched by FTP.
    if (!/^ftp:\/\//i.test(value)) checkUrl(value, `video:${name}`, line, problems);
    if (value === pageLoc)
      problems.error(
        'video-is-page',
        line,
        `The video:${name} ${quoted(value)} is the page's own URL.`,
        'Give the address of the video file or of its player.',
      );
    if ('autoplay' in attributes || 'allow_embed' in attributes)
      problems.warn(
        'video-retired-attribute',
        line,
        'Google no longer reads the attributes autoplay and allow_embed.',
        'You can remove them.',
      );
  }
  if (name === 'publication_date' || name === 'expiration_date') checkDate(value, `video:${name}`, line, context);
  const maxLength = MAX_LENGTHS.get(name);
  if (maxLength && value.length > maxLength && [...value.slice(0, maxLength * 2 + 1)].length > maxLength) {
    // The limit on a title's length comes from the schema alone, so it has the schema's severity.
    problems.add(
      name === 'title' ? problems.schemaSeverity : 'error',
      `video-${name}-too-long`,
      line,
      `The video:${name} ${quoted(value)} is too long.`,
      `Shorten it to ${formatCount(maxLength)} characters.`,
    );
  }
  const range = RANGES.get(name);
  if (range && !isDecimalIn(value, ...range)) {
    problems.error(
      `video-${name}-invalid`,
      line,
      `The video:${name} ${quoted(value)} is not allowed.`,
      `Give a number ${name === 'duration' ? 'of seconds ' : ''}from ${range.map(formatCount).join(' to ')}, or leave it out.`,
    );
  }
}

export function checkVideo(video: XmlNode, pageLoc: string, context: CheckContext): void {
  const { problems } = context;
  requireFields(video, 'video', ['thumbnail_loc', 'title', 'description'], problems);
  if (!valueIn(video, 'content_loc') && !valueIn(video, 'player_loc')) {
    problems.error(
      'video-location-missing',
      video.line,
      '<video:video> has neither <video:content_loc> nor <video:player_loc>.',
      'Add the address of the video file or of its player.',
    );
  }
  warnOfRetired(video, 'video', ['category', 'gallery_loc', 'price', 'tvshow'], problems);
  const fields = video.children.filter(({ namespace }) => namespace === video.namespace);
  for (const field of fields) checkField(field, pageLoc, context);
  const tags = fields.filter(({ name }) => name === 'tag').length;
  if (tags > MAX_TAGS)
    problems.error(
      'video-too-many-tags',
      video.line,
      `A video has ${formatCount(tags)} tags.`,
      `Keep at most ${MAX_TAGS}.`,
    );
}
