# Crawls the live site every night, and commits the sitemap when it has changed.
# Save it as .github/workflows/sitemap.yaml in the site's repository, and put the repository that holds sitetrawl
# in place of OWNER/sitetrawl.
name: Sitemap

on:
  schedule:
    - cron: "17 3 * * *" # UTC
  workflow_dispatch:

permissions:
  contents: write

# Runners share no disk, so sitetrawl's own lock cannot keep two runs apart.
concurrency: sitemap

env:
  SITE: https://example.com
  OUT: public

jobs:
  sitemap:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false

      # A cache entry cannot be replaced, so each run restores the newest and saves its own.
      - uses: actions/cache/restore@v6
        with:
          path: ${{ runner.temp }}/state
          key: sitetrawl-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: sitetrawl-

      - uses: OWNER/sitetrawl@main
        env:
          SITETRAWL_MAX_TIME: 2h
        with:
          site: ${{ env.SITE }}
          out: ${{ env.OUT }}
          state: ${{ runner.temp }}/state
          audit: false

      # Saved after a failure too, so that an unfinished crawl resumes.
      - uses: actions/cache/save@v6
        if: always()
        with:
          path: ${{ runner.temp }}/state
          key: sitetrawl-${{ github.run_id }}-${{ github.run_attempt }}

      # A push made with the workflow's own token starts no other workflow.
      # If a workflow deploys the site, add its steps after this one.
      - name: Commit the sitemap
        run: |
          git add --all -- "$OUT"
          if [[ -e sitemap-dates.txt ]]; then git add sitemap-dates.txt; fi
          if git diff --cached --quiet; then exit 0; fi
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git commit --message 'Update the sitemap'
          git pull --rebase
          git push
