# Builds each pull request, and fails it if it would take a page out of search or add another error.
# The job's summary lists the pages that it adds, changes and loses.
# Save it as .github/workflows/search.yaml in the site's repository, and put the repository that holds sitetrawl
# in place of OWNER/sitetrawl.
name: Search

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24

      # Put your generator's command here, and its output folder in place of dist.
      - name: Build
        run: npm ci && npm run build

      # Compares with the committed sitemap-dates.txt and audit-baseline.json.
      - id: sitetrawl
        uses: OWNER/sitetrawl@main
        with:
          site: dist
          public-url: https://example.com

      # To accept a loss that is meant, commit this report's audit.json as audit-baseline.json.
      - uses: actions/upload-artifact@v7
        if: always() && steps.sitetrawl.outputs.report
        with:
          name: audit
          path: ${{ steps.sitetrawl.outputs.report }}
