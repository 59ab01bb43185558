import type { SitemapNews } from '../model/entry.ts';
import { shorten } from '../model/text.ts';
import { toSitemapDate } from '../text/dates.ts';
import type { Scan } from './html/scanner.ts';
import { hasType, metaContent, textIn, thingsOf } from './structured-data.ts';

/** A language tag as Google News wants it: `en` for en-US, and a region only for Chinese. */
function newsLanguageOf(tag = ''): string | undefined {
  const [language = '', ...rest] = tag.trim().toLowerCase().split(/[-_]/);
  if (language === 'zh') return rest.some((part) => ['tw', 'hk', 'hant'].includes(part)) ? 'zh-tw' : 'zh-cn';
  return /^[a-z]{2,3}$/.test(language) ? language : undefined;
}

/** What a page says of itself as an article, if it gives a date of publication. */
export function readArticle(
  { elements, title }: Scan,
  contentLanguage: string | undefined,
): Partial<SitemapNews> | undefined {
  const article = thingsOf(elements).find((thing) => hasType(thing, /Article$|BlogPosting$/));
  const publishedAt =
    toSitemapDate(textIn(article?.datePublished)) ?? toSitemapDate(metaContent(elements, 'article:published_time'));
  if (!publishedAt) return undefined;
  const lang = elements.find(({ name }) => name === 'html')?.attributes.lang;
  const languages = [lang, textIn(article?.inLanguage), metaContent(elements, 'og:locale'), contentLanguage];
  return {
    publishedAt,
    title: shorten(textIn(article?.headline) ?? metaContent(elements, 'og:title') ?? title, 500) || undefined,
    publication:
      shorten(textIn(article?.publisher, 'name') ?? metaContent(elements, 'og:site_name') ?? '') || undefined,
    language: languages.map(newsLanguageOf).find(Boolean),
  };
}
