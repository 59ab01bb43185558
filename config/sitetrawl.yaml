# yaml-language-server: $schema=schema.json
# Run every site once:        sitetrawl run --config sitetrawl.yaml
# Or stay up and keep to time: sitetrawl schedule --config sitetrawl.yaml
#
# Each flag of `sitetrawl crawl --help` is a key here: maxPages for --max-pages.
# Paths are relative to this file. ${NAME} in a value reads an environment variable.

# How many sites may run at once. Two on one host never do.
parallel: 2

# A page that shows every site, with those that need attention first. Keep it out of public folders.
# overview: overview

# These hold for every site, unless the site sets its own.
defaults:
  schedule: "0 3 * * *"
  # timezone: Europe/Madrid
  # maxTime: 2h
  # webhook: ${CHAT_WEBHOOK}
  # webhookOn: failure

sites:
  - url: "https://example.com"
    # Where sitemap.xml goes. Each site needs a folder of its own.
    out: public
    # audit: audits/site
    # ignoreAlert: [growth]
    # robotsTxt: public/robots.txt
    # exclude: ["/admin/", "/*?sort="]
    # unlisted: ["/*?page="]
    # auth: crawler:${SITE_PASSWORD}
    # rules:
    #   - match: /news/
    #     changefreq: daily
    #     priority: 0.8
