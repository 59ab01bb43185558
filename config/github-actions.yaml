# Builds a static site, writes its sitemap, audits it, deploys it to GitHub Pages, and tells the search engines.
# Save it as .github/workflows/deploy.yaml in the site's repository. Set the repository variable
# SITETRAWL_GIT_URL to the address that you clone sitetrawl from, and the secret INDEXNOW_KEY to 32 hex digits.
name: Deploy

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

# Runners share no disk, so sitetrawl's own lock cannot keep two runs apart.
concurrency: deploy

env:
  SITE: https://example.com

jobs:
  deploy:
    runs-on: ubuntu-latest
    environment: github-pages
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false

      - name: Install sitetrawl
        working-directory: ${{ runner.temp }}
        env:
          GIT_URL: ${{ vars.SITETRAWL_GIT_URL }}
        # Add --branch TAG to the clone to stay on one version.
        run: |
          git clone --depth 1 "${GIT_URL:?Set the repository variable SITETRAWL_GIT_URL}" sitetrawl
          cd sitetrawl
          npm ci
          npm pack
          npm install -g ./sitetrawl-*.tgz

      # The state remembers each page's date. It is saved at the end of a job that succeeds.
      - uses: actions/cache@v4
        with:
          path: ${{ runner.temp }}/state
          key: sitetrawl-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: sitetrawl-

      # Put your generator's command here, and its output folder in place of dist.
      - name: Build
        run: npm ci && npm run build

      # Engines check this key file before they accept URLs, so it is deployed with the site.
      - name: Sitemap
        env:
          KEY: ${{ secrets.INDEXNOW_KEY }}
        run: |
          sitetrawl ./dist --public-url "$SITE" --out dist --robots-txt dist/robots.txt --state "$RUNNER_TEMP/state"
          printf %s "$KEY" > "dist/$KEY.txt"

      # Stops the deployment at an error that audit-baseline.json does not have.
      # To make or renew the baseline, commit a report's audit.json under that name.
      - name: Audit
        run: |
          sitetrawl audit ./dist --public-url "$SITE" --out "$RUNNER_TEMP/report" --state "$RUNNER_TEMP/state" \
            --baseline audit-baseline.json --fail-on-new error

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: audit
          path: ${{ runner.temp }}/report

      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist
      - name: Deploy
        uses: actions/deploy-pages@v4

      - name: Submit
        env:
          SITETRAWL_INDEXNOW_KEY: ${{ secrets.INDEXNOW_KEY }}
        run: sitetrawl publish "$SITE" --out dist --state "$RUNNER_TEMP/state" --submit indexnow
