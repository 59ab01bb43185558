// The image, video, news and xhtml:link extensions. Elements of any other namespace are left alone.

import { type ProblemList, quoted } from '../../model/problem-list.ts';
import { formatCount } from '../../model/text.ts';
import { hreflangError } from '../../page/hreflang.ts';
import { childNamed, type XmlNode } from '../read/events.ts';
import { requireFields, warnOfRetired } from './extension-fields.ts';
import { checkNews } from './news.ts';
import { type CheckContext, checkUrl } from './values.ts';
import { checkVideo } from './video.ts';

const MAX_IMAGES_PER_PAGE = 1000;
const MAX_NEWS_PER_FILE = 1000;
const MAX_REMEMBERED_LANGUAGES = 1000;

/** By the name of each extension's outer element. */
const NAMESPACES = new Map([
  ['image', 'http://www.google.com/schemas/sitemap-image/1.1'],
  ['video', 'http://www.google.com/schemas/sitemap-video/1.1'],
  ['news', 'http://www.google.com/schemas/sitemap-news/0.9'],
  ['link', 'http://www.w3.org/1999/xhtml'],
]);
const MEANT_FOR_AN_EXTENSION = /sitemap-(?:image|video|news)|w3\.org\/.*xhtml/i;

function checkImage(image: XmlNode, problems: ProblemList): void {
  requireFields(image, 'image', ['loc'], problems);
  warnOfRetired(image, 'image', ['caption', 'geo_location', 'title', 'license'], problems);
  const loc = childNamed(image, 'loc');
  if (loc?.text.trim()) checkUrl(loc.text.trim(), 'image:loc', loc.line, problems);
}

export class ExtensionChecker {
  readonly #context: CheckContext;
  /** Asking Intl is slow, and a file uses the same few values throughout. */
  readonly #languageProblems = new Map<string, string | undefined>();
  #articles = 0;

  constructor(context: CheckContext) {
    this.#context = context;
  }

  check(entry: XmlNode, pageLoc: string): void {
    const { problems } = this.#context;
    let images = 0;
    let articles = 0;
    for (const node of entry.children) {
      const { name, namespace, line } = node;
      const expected = NAMESPACES.get(name);
      if (!expected) continue;
      if (namespace !== expected) {
        if (MEANT_FOR_AN_EXTENSION.test(namespace))
          problems.error(
            `${name}-namespace`,
            line,
            `The namespace of <${name}> is ${quoted(namespace)}.`,
            `Declare it as exactly ${expected}.`,
          );
      } else if (name === 'image') {
        checkImage(node, problems);
        if (++images === MAX_IMAGES_PER_PAGE + 1)
          problems.error(
            'too-many-images',
            line,
            `${quoted(pageLoc)} has too many images.`,
            `List at most ${formatCount(MAX_IMAGES_PER_PAGE)} for a page.`,
          );
      } else if (name === 'news') {
        checkNews(node, this.#context);
        if (++articles === 2)
          problems.error('news-doubled', line, `${quoted(pageLoc)} has more than one <news:news>.`, 'Keep one.');
        if (++this.#articles === MAX_NEWS_PER_FILE + 1)
          problems.error(
            'too-many-news',
            line,
            `The file has more than ${formatCount(MAX_NEWS_PER_FILE)} news articles.`,
            'Split it into several sitemaps.',
          );
      } else if (name === 'video') checkVideo(node, pageLoc, this.#context);
      else this.#checkLink(node);
    }
  }

  #checkLink({ attributes: { rel, hreflang, href }, line }: XmlNode): void {
    const { problems } = this.#context;
    // Without hreflang it is another kind of link, such as one to a mobile page or an app.
    if (hreflang === undefined) return;
    if (rel?.trim().toLowerCase() !== 'alternate' || !href?.trim()) {
      problems.error(
        'hreflang-incomplete',
        line,
        `The <xhtml:link> for ${quoted(hreflang)} lacks rel="alternate" or an href.`,
        'Give it rel="alternate", hreflang and href.',
      );
    } else checkUrl(href.trim(), 'hreflang href', line, problems);
    const problemsByLanguage = this.#languageProblems;
    const problem = problemsByLanguage.has(hreflang)
      ? problemsByLanguage.get(hreflang)
      : hreflangError(hreflang.trim());
    if (problemsByLanguage.size < MAX_REMEMBERED_LANGUAGES && hreflang.length <= 'zh-Hant-TW'.length)
      problemsByLanguage.set(hreflang, problem);
    if (problem)
      problems.error(
        'hreflang-invalid',
        line,
        `The hreflang ${quoted(hreflang)} is ignored: ${problem}.`,
        'Use a language code with an optional country, such as en or en-GB, or x-default.',
      );
  }
}
