// The bodies that chat services accept. In each, a site's text stays text: it cannot mention, link or format.
import type { CrawlSettings } from '../settings/options.ts';

export type WebhookFormat = Exclude<CrawlSettings['webhookFormat'], 'auto'>;

/** Discord refuses more than 2,000 characters and Google Chat 4,096. The rest is room for a code block's marks. */
const MAX_CHAT_CHARS = 1980;
const DISCORD_HOST = /^(?:(?:ptb|canary)\.)?discord(?:app)?\.com$/;
const TEAMS_HOST = /\.(?:webhook\.office\.com|api\.powerplatform\.com)$/;
/** Teams's older Workflows addresses are here, and so are other flows, which read the fields of the JSON result. */
const LOGIC_APPS_HOST = /\.logic\.azure\.com$/;
const DISCORD_SUPPRESS_EMBEDS = 4;

export function formatOf({ hostname, pathname }: URL, chosen: CrawlSettings['webhookFormat']): WebhookFormat {
  if (chosen !== 'auto') return chosen;
  if (hostname === 'chat.googleapis.com') return 'google-chat';
  if (DISCORD_HOST.test(hostname)) return 'discord';
  if (TEAMS_HOST.test(hostname) || LOGIC_APPS_HOST.test(hostname)) return 'teams';
  // Slack's workflows have other paths, and take their variables from the fields of the JSON result.
  return /^hooks\.slack(?:-gov)?\.com$/.test(hostname) && pathname.startsWith('/services/') ? 'slack' : 'json';
}

/** Mattermost, Rocket.Chat and Discord take these words as mentions. A space of no width breaks them up. */
const withoutMentions = (text: string): string => text.replace(/@(?=channel|here|all|everyone)/gi, '@\u200b');

/** Slack reads `<...>` as a link or a mention. */
const escapeForSlack = (text: string): string =>
  withoutMentions(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

const withoutTags = (text: string): string => withoutMentions(text).replaceAll('<', '‹').replaceAll('>', '›');

const cutToFit = (text: string): string =>
  text.length > MAX_CHAT_CHARS ? `${text.slice(0, MAX_CHAT_CHARS - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;

/** Neither service has an escape for a backquote in a code block, nor for `<users/all>`, so look-alikes stand in. */
function codeBlock(text: string): string {
  const plain = withoutTags(text).replaceAll('`', 'ˋ');
  return `\`\`\`\n${cutToFit(plain)}\n\`\`\``;
}

/** A `TextRun` is never read as Markdown, unlike a `TextBlock`. */
function adaptiveCard(text: string): object {
  const body = cutToFit(withoutTags(text))
    .split('\n')
    .map((line) => ({ type: 'RichTextBlock', inlines: [{ type: 'TextRun', text: line }] }));
  const content = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.2',
    body,
  };
  return { type: 'message', attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content }] };
}

/** `fields` go only to an address that is no chat service. */
export function bodyOf(format: WebhookFormat, url: URL, text: string, fields: object): object {
  switch (format) {
    case 'slack':
      return { text: escapeForSlack(cutToFit(text)), mrkdwn: false, unfurl_links: false, unfurl_media: false };
    case 'discord':
      if (/\/slack\/?$/.test(url.pathname)) return { text: codeBlock(text) };
      return { content: codeBlock(text), allowed_mentions: { parse: [] }, flags: DISCORD_SUPPRESS_EMBEDS };
    case 'google-chat':
      return { text: codeBlock(text) };
    case 'teams':
      return { ...(LOGIC_APPS_HOST.test(url.hostname) && bodyOf('json', url, text, fields)), ...adaptiveCard(text) };
    case 'json':
      return { text: escapeForSlack(text), ...fields };
  }
}
