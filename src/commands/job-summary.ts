// What the GitHub Action writes to the job's summary, besides the audit's own Markdown.
export { remarkMarkdown, sitemapMarkdown } from '../report/markdown/sitemap.ts';
