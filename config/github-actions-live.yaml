# Crawls the live site every night, and commits the sitemap when it has changed.
# Save it as .github/workflows/sitemap.yaml in the site's repository, and set the repository
# variable SITETRAWL_GIT_URL to the address that you clone sitetrawl from.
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

      # A cache entry cannot be replaced, so each run restores the newest and saves its own.
      - uses: actions/cache/restore@v4
        with:
          path: ${{ runner.temp }}/state
          key: sitetrawl-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: sitetrawl-

      - name: Crawl
        run: sitetrawl "$SITE" --out "$OUT" --state "$RUNNER_TEMP/state" --max-time 2h

      # Saved after a failure too, so that an unfinished crawl resumes.
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: ${{ runner.temp }}/state
          key: sitetrawl-${{ github.run_id }}-${{ github.run_attempt }}

      # A push made with the workflow's own token starts no other workflow.
      # If a workflow deploys the site, add its steps after this one.
      - name: Commit the sitemap
        run: |
          git add --all -- "$OUT"
          if git diff --cached --quiet; then exit 0; fi
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git commit --message 'Update the sitemap'
          git pull --rebase
          git push
