# Builds a static site, writes its sitemap, audits it, deploys it to GitHub Pages, and tells the search engines.
# Save it as .github/workflows/deploy.yaml in the site's repository. Put the repository that holds sitetrawl
# in place of OWNER/sitetrawl, and set the secret INDEXNOW_KEY to 32 hex digits.
name: Deploy

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: write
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
      # The branch's tip, which has the dates that the job before this one committed.
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.ref }}
      - uses: actions/setup-node@v7
        with:
          node-version: 24

      # Put your generator's command here, and its output folder in place of dist.
      - name: Build
        run: npm ci && npm run build

      # The state remembers what IndexNow has been told. No date is lost with it.
      - uses: actions/cache@v6
        with:
          path: ${{ runner.temp }}/state
          key: sitetrawl-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: sitetrawl-

      # Stops the deployment at a lost page, or at any other error that audit-baseline.json does not have.
      - id: sitetrawl
        uses: OWNER/sitetrawl@main
        with:
          site: dist
          public-url: ${{ env.SITE }}
          static-host: github
          state: ${{ runner.temp }}/state

      - uses: actions/upload-artifact@v7
        if: always() && steps.sitetrawl.outputs.report
        with:
          name: audit
          path: ${{ steps.sitetrawl.outputs.report }}

      # Engines check this file before they accept URLs, so it is deployed with the site.
      - name: Add the IndexNow key
        env:
          KEY: ${{ secrets.INDEXNOW_KEY }}
        run: printf %s "$KEY" > "dist/$KEY.txt"

      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - name: Deploy
        uses: actions/deploy-pages@v5

      # A push made with the workflow's own token starts no other workflow.
      - name: Commit the dates
        run: |
          git add sitemap-dates.txt
          if git diff --cached --quiet; then exit 0; fi
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git commit --message 'Update the dates of the sitemap'
          git pull --rebase --autostash
          git push

      - name: Submit
        env:
          SITETRAWL_INDEXNOW_KEY: ${{ secrets.INDEXNOW_KEY }}
        run: sitetrawl publish "$SITE" --out dist --state "$RUNNER_TEMP/state" --submit indexnow
