// Where analytics are reported to. A crawl's visits must not show in a site's figures.
// Tag managers are not among them, since some sites let one write content or canonicals.

const COLLECTOR_HOSTS = `google-analytics.com analytics.google.com doubleclick.net googleadservices.com clarity.ms
  bat.bing.com hotjar.com hotjar.io api.segment.io segmentapis.com api.mixpanel.com api-js.mixpanel.com
  api.amplitude.com api2.amplitude.com api.eu.amplitude.com heapanalytics.com rs.fullstory.com mouseflow.com
  crazyegg.com cdn.usefathom.com simpleanalyticscdn.com cloudflareinsights.com vercel-insights.com matomo.cloud
  api-gateway.umami.dev mc.yandex.ru mc.yandex.com hm.baidu.com stats.wp.com pixel.wp.com 2o7.net sc.omtrdc.net
  scorecardresearch.com quantserve.com chartbeat.net nr-data.net ingest.sentry.io ingest.us.sentry.io
  ingest.de.sentry.io track.hubspot.com px.ads.linkedin.com analytics.tiktok.com analytics.twitter.com
  ct.pinterest.com monorail-edge.shopifysvc.com`.split(/\s+/);

/** Collectors on a host that serves other things too, which may be the site's own. */
const COLLECTOR_URL =
  /\/(?:[gjr]\/collect|ccm\/collect|matomo\.php|piwik\.php|cdn-cgi\/rum|_vercel\/(?:speed-)?insights\/\w+|i\/v0\/e\/?|com\.snowplowanalytics\.snowplow\/tp2)$|\/\.well-known\/shopify\/monorail\/|^(?:www\.)?facebook\.com\/tr\/?$|^plausible\.io\/api\/event$|\.posthog\.com\/(?:e|s|batch|capture)\/?$/;

/** How a self-hosted collector, at any address, is told of a visit. */
const PAGE_VIEW = /"(?:n|name|event|type)"\s*:\s*"\$?page_?view"/i;

export function isForCollector({ hostname, pathname }: URL, body: string): boolean {
  if (COLLECTOR_HOSTS.some((host) => hostname === host || hostname.endsWith(`.${host}`))) return true;
  return COLLECTOR_URL.test(hostname + pathname) || PAGE_VIEW.test(body);
}
